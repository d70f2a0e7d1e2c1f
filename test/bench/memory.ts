/** Measures the memory of the server of `npm start`, with 300 constructs. */
import { setTimeout as sleep } from 'node:timers/promises'
import { createPostgresDatabase, createTemporaryDirectory } from '../support/databases.ts'
import { runLoad } from './load.ts'
import { getRoundSeconds, selectRows } from './options.ts'
import { monitorMemory } from './process-memory.ts'
import { printRow, startTable } from './report.ts'
import { startGolemworks } from './servers.ts'
import {
  buildRecordLoad,
  buildStatisticsLoad,
  createCampaigns,
  PAGE_SIZE,
  REQUEST_BUILDERS,
} from './workloads.ts'

const CONSTRUCT_COUNT = 300

async function startMonitoredService(settings, name) {
  let monitor
  const service = await startGolemworks(settings, {
    onSpawn: (pid) => (monitor = monitorMemory(pid)),
  })
  return {
    ...service,
    printMemory(phase) {
      const { residentMb, peakMb } = monitor.readMemory()
      printRow(name, phase, residentMb, peakMb)
    },
    stop: () => (monitor.stop(), service.stop()),
  }
}

function runMixedLoad(service, campaigns, seconds) {
  const { read, page, action } = REQUEST_BUILDERS
  const loads = [read, page, action].map((builder) => buildRecordLoad(service, campaigns, builder))
  loads.push(buildStatisticsLoad(service))
  return Promise.all(loads.map((load) => runLoad({ ...load, connections: 8 }, seconds)))
}

export async function benchmarkMemory() {
  const idleMs = getRoundSeconds(3) * 1000
  startTable('Database', 'Phase', 'Resident (VmRSS), MB', 'Peak since start (VmHWM), MB')
  for (const [name, createDatabase] of selectRows({
    // The directory is empty, so the first start includes the creation of the cluster.
    Embedded: () => ({ DATA_DIR: createTemporaryDirectory() }),
    Postgres: createPostgresDatabase,
  })) {
    const settings = await createDatabase()
    let service = await startMonitoredService(settings, name)
    service.printMemory('First start')
    const campaigns = await createCampaigns(service, CONSTRUCT_COUNT / PAGE_SIZE)
    await sleep(idleMs)
    service.printMemory(`Idle, with ${CONSTRUCT_COUNT} constructs`)
    await runMixedLoad(service, campaigns, getRoundSeconds(20))
    service.printMemory('At the end of mixed load')
    await service.stop()

    service = await startMonitoredService(settings, name)
    await sleep(idleMs)
    service.printMemory('Idle, after a restart')
    await service.stop()
  }
}
