/**
 * Prints the tables of docs/performance.md:
 *
 *     npm run bench -- [section...] [--only text] [--seconds n] [--rounds n]
 *
 * `--only` selects the rows whose label contains the text. `BENCH_NODE_FLAGS` holds extra Node
 * flags for the Golemworks server, such as `--cpu-prof`.
 */
import { cpus } from 'node:os'
import { benchmarkBackup } from './backup.ts'
import { benchmarkDiscordBot } from './discord.ts'
import { benchmarkGroups } from './groups.ts'
import { benchmarkHistory } from './history.ts'
import { benchmarkLatency } from './latency.ts'
import { benchmarkMemory } from './memory.ts'
import { SECTION_NAMES } from './options.ts'
import { benchmarkProjects } from './projects.ts'
import { benchmarkRecords } from './records.ts'
import { getPrintedRowCount, reportFailure } from './report.ts'
import { benchmarkConstructCount, benchmarkSortedLists } from './scale.ts'
import { benchmarkSpreadsheets } from './spreadsheets.ts'
import { benchmarkStatistics } from './statistics.ts'
import { benchmarkStreams } from './streams.ts'
import { benchmarkTasks } from './tasks.ts'
import { benchmarkWebClient } from './web.ts'

const SECTIONS = {
  records: benchmarkRecords,
  statistics: benchmarkStatistics,
  async scale() {
    await benchmarkConstructCount()
    await benchmarkHistory()
  },
  lists: benchmarkSortedLists,
  streams: benchmarkStreams,
  latency: benchmarkLatency,
  memory: benchmarkMemory,
  tasks: benchmarkTasks,
  groups: benchmarkGroups,
  projects: benchmarkProjects,
  backup: benchmarkBackup,
  spreadsheets: benchmarkSpreadsheets,
  web: benchmarkWebClient,
  discord: benchmarkDiscordBot,
}
const names = SECTION_NAMES.length > 0 ? SECTION_NAMES : Object.keys(SECTIONS)
if (!names.every((name) => Object.hasOwn(SECTIONS, name))) {
  throw new Error(`The sections are: ${Object.keys(SECTIONS).join(', ')}`)
}

console.log(`Node ${process.version}, on ${cpus().length} cores of ${cpus()[0].model}`)
for (const name of names) await SECTIONS[name]()
if (getPrintedRowCount() === 0) reportFailure('No row label contains the text of --only.')
else if (process.exitCode) console.error('\nThe figures are invalid: see each FAILURE above.')
