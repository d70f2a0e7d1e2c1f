/** Measures the latency of statistics while the database is under write load. */
import { runLoad } from './load.ts'
import { getRoundSeconds, selectRows } from './options.ts'
import { printRow, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'
import {
  buildRecordLoad,
  buildStatisticsLoad,
  createCampaigns,
  REQUEST_BUILDERS,
} from './workloads.ts'

export async function benchmarkLatency() {
  startTable(
    'Database under write load',
    'p99 of statistics, ms',
    'Statistics, req/s',
    'Actions, req/s',
  )
  for (const [name, createDatabase] of selectRows(DATABASES)) {
    const service = await startGolemworks(await createDatabase())
    const campaigns = await createCampaigns(service, 32)
    const loads = [
      buildStatisticsLoad(service),
      buildRecordLoad(service, campaigns, REQUEST_BUILDERS.action),
    ]
    const runLoads = (seconds) => Promise.all(loads.map((load) => runLoad(load, seconds)))
    await runLoads(2)
    const [statistics, actions] = await runLoads(getRoundSeconds(10))
    printRow(name, statistics.p99Ms, statistics.requestsPerSecond, actions.requestsPerSecond)
    await service.stop()
  }
}
