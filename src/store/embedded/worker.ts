/** Runs the embedded Postgres on its own thread, where it cannot block the event loop. */
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads'
import { openCluster } from './cluster.ts'
import { getClusterPath } from './data-directory.ts'
import { DiskReserve } from './disk-reserve.ts'
import { Maintenance } from './maintenance.ts'
import type { LogRecord, WorkerRequest, WorkerResponse } from './messages.ts'
import { Session } from './session.ts'

const port = parentPort!
const requests: WorkerRequest[] = []
const reserve = new DiskReserve(workerData)
const maintenance = new Maintenance(sendLogRecord)
let session: Session | undefined
let wakeUp: (() => void) | undefined

function sendResponse(response: WorkerResponse, transferList: ArrayBuffer[] = []): void {
  port.postMessage(response, transferList)
}

function sendLogRecord(record: LogRecord): void {
  sendResponse({ type: 'log', ...record })
}

/** Polls the port, because no event is delivered while Postgres runs. */
function hasWaitingRequest(): boolean {
  const received = receiveMessageOnPort(port)
  if (received) requests.push(received.message)
  return requests.length > 0
}

async function waitForRequest(timeoutMs: number): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>()
  wakeUp = resolve
  const timer = timeoutMs < Infinity ? setTimeout(resolve, timeoutMs) : undefined
  await promise
  clearTimeout(timer)
}

const cluster = await openCluster(getClusterPath(workerData), {
  onOperation() {
    if (maintenance.shouldCancelStep(hasWaitingRequest)) cluster.setCancelPending(true)
  },
  onWalWrite: (byteCount) => maintenance.recordWalWrite(byteCount),
  onDiskFull() {
    // Without the cancellation, one large statement could use up the reserve.
    if (reserve.isAllocated) session?.cancelStatement()
    reserve.release()
  },
  onCrash(cause) {
    sendResponse({ type: 'crash', cause })
    process.exit(1)
  },
})
session = new Session(cluster, reserve, sendLogRecord)

port.on('message', (request: WorkerRequest) => {
  requests.push(request)
  wakeUp?.()
})
sendResponse({ type: 'ready' })

// Requests and maintenance steps alternate, so that neither can starve the other.
for (let request; request?.type !== 'close'; request = requests.shift()) {
  if (request) {
    const { connectionId } = request
    const bytes = await session.execute(connectionId, request.bytes)
    const isDiskFull = !reserve.isAllocated
    sendResponse({ type: 'data', connectionId, bytes, isDiskFull }, [bytes.buffer])
    maintenance.recordRequest()
  }
  const delayMs = session.isIdle ? maintenance.getDueTime() - performance.now() : Infinity
  if (delayMs <= 0) {
    await maintenance.runStep(cluster.postgres)
    cluster.setCancelPending(false)
  } else if (!hasWaitingRequest()) await waitForRequest(delayMs)
}
await cluster.postgres.close()
port.close()
