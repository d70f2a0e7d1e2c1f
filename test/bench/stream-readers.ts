/**
 * A child process that holds event streams on raw sockets. To save CPU time it parses only the
 * first, whose ids must be consecutive. Every other stream must receive the same number of bytes.
 * It answers the messages `{ url, tokens }`, which opens the streams, and then `{ lastSeq }`.
 */
import { connect } from 'node:net'
import { waitUntil } from '../support/streams.ts'

const READ_INTERVAL_MS = 20
const HEARTBEAT = ': heartbeat\n\n'

const buffer = Buffer.allocUnsafe(1024 * 1024)

/** Returns a socket callback that passes each range of `buffer` with event data to `onData`. */
function createChunkedDecoder(onData) {
  let hasHeaders = false
  let pendingText = ''
  let remainingCount = 0
  let isHeartbeat = false
  return (byteCount) => {
    for (let offset = 0; offset < byteCount;) {
      if (remainingCount > 0) {
        const end = Math.min(byteCount, offset + remainingCount)
        if (!isHeartbeat) onData(offset, end)
        remainingCount -= end - offset
        offset = end
        continue
      }
      pendingText += String.fromCharCode(buffer[offset++])
      if (!hasHeaders && pendingText.endsWith('\r\n\r\n')) {
        hasHeaders = true
        pendingText = ''
      } else if (hasHeaders && pendingText.length > 2 && pendingText.endsWith('\r\n')) {
        remainingCount = Number.parseInt(pendingText, 16)
        isHeartbeat =
          remainingCount === HEARTBEAT.length && buffer[offset] === HEARTBEAT.charCodeAt(0)
        pendingText = ''
      }
    }
  }
}

function openStream(url, token, onText?) {
  const stream = { byteCount: 0 }
  const callback = createChunkedDecoder((start, end) => {
    stream.byteCount += end - start
    onText?.(buffer.toString('latin1', start, end))
  })
  const socket = connect({ host: url.hostname, port: url.port, onread: { buffer, callback } })
  socket.on('error', (error) => console.error(error.message))
  socket.write(
    `GET ${url.pathname} HTTP/1.1\r\nHost: ${url.host}\r\nAuthorization: Bearer ${token}\r\n\r\n`,
  )
  return stream
}

const reference = { lastSeq: undefined, isConsecutive: true, pendingText: '' }

function parseReferenceText(text) {
  const sseMessages = (reference.pendingText + text).split('\n\n')
  reference.pendingText = sseMessages.pop()
  for (const message of sseMessages) {
    const id = /^id: (\d+)/m.exec(message)?.[1]
    if (id === undefined) continue
    if (Number(id) - 1 !== (reference.lastSeq ?? Number(id) - 1)) reference.isConsecutive = false
    reference.lastSeq = Number(id)
  }
}

process.once('disconnect', () => process.exit())
const receiveMessage = () => new Promise((resolve) => process.once('message', resolve))

const { url, tokens } = await receiveMessage()
const streams = tokens.map((token, index) =>
  openStream(new URL(url), token, index === 0 ? parseReferenceText : undefined),
)
await waitUntil(() => streams.every(({ byteCount }) => byteCount > 0), 30_000)

// Blocking the event loop makes each read return many events, which saves most of the CPU time.
const neverNotified = new Int32Array(new SharedArrayBuffer(4))
setInterval(() => Atomics.wait(neverNotified, 0, 0, READ_INTERVAL_MS), 1)
const initialUsage = process.cpuUsage()
const start = performance.now()
process.send({})

const { lastSeq } = await receiveMessage()
const isComplete = ({ byteCount }) =>
  reference.isConsecutive && reference.lastSeq >= lastSeq && byteCount === streams[0].byteCount
// A timeout shows in `completeCount`.
await waitUntil(() => streams.every(isComplete), 60_000).catch(() => {})
const { user, system } = process.cpuUsage(initialUsage)
process.send({
  completeCount: streams.filter(isComplete).length,
  cpuPercent: (user + system) / 10 / (performance.now() - start),
})
