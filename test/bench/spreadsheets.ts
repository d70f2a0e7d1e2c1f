/** Measures the CSV import and export, with the memory that they take and their effect on other requests. */
import { setTimeout as sleep } from 'node:timers/promises'
import { createArray, measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { monitorMemory } from './process-memory.ts'
import { printRow, reportFailure, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const ROW_COUNTS = [1000, 10_000]
const TYPES = ['Iron', 'Wood', 'Stone', 'Clay']
const POLL_INTERVAL_MS = 20

function buildRoster(rowCount, location) {
  const rows = createArray(rowCount, (index) =>
    [
      `Golem ${index}`,
      `Player ${index % 200}`,
      TYPES[index % TYPES.length],
      `6,${index % 10}`,
      index % 21,
      `G-${index}`,
      location,
      'Guards the door, and carries notes',
      24,
      `${index % 30} Thaw 811`,
    ].join(';'),
  )
  const header = 'Name;Owner;Type;Height (ft);Rank;External ID;Location;Notes;PS;Date made'
  return [header, ...rows].join('\r\n')
}

/** Uses fetch, because the test client would add the time of OpenAPI response validation. */
async function sendRequest({ url }, { path, token }, suffix, body?) {
  const response = await fetch(url + path + suffix, {
    method: body === undefined ? 'GET' : 'POST',
    body,
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'text/csv',
      'accept-encoding': 'identity',
    },
  })
  const text = await response.text()
  if (!response.ok) throw new Error(text.slice(0, 1000))
  return text
}

/** Repeats `sendProbe` until the returned function is called, which returns the longest latency. */
function monitorLatency(sendProbe) {
  const controller = new AbortController()
  const longestMs = (async () => {
    let maximumMs = 0
    while (!controller.signal.aborted) {
      maximumMs = Math.max(maximumMs, await measureDuration(sendProbe, 1))
      await sleep(POLL_INTERVAL_MS)
    }
    return maximumMs
  })()
  return () => (controller.abort(), longestMs)
}

async function measureSpreadsheets(settings, rowCount) {
  let monitor
  const service = await startGolemworks(settings, {
    onSpawn: (pid) => (monitor = monitorMemory(pid)),
  })
  const [campaign, otherCampaign] = [await service.createCampaign(), await service.createCampaign()]
  async function measureImport(file, expectedList, query = '') {
    const suffix = `/constructs/import?kind=binder-golem${query}`
    return measureDuration(async () => {
      const { counts } = JSON.parse(await sendRequest(service, campaign, suffix, file))
      if (counts[expectedList] !== rowCount)
        reportFailure(`Expected ${rowCount} rows in \`${expectedList}\`: ${JSON.stringify(counts)}`)
    }, 1)
  }
  const measureUndo = (seq) =>
    measureDuration(() => sendRequest(service, campaign, `/events/${seq}/undo`, ''), 1)
  const probes = [
    () => sendRequest(service, otherCampaign, '/constructs'),
    async () =>
      (await fetch(`${service.url}/v1/stats/binder-golem?type=iron&height=6&rank=10`)).text(),
  ]
  for (const sendProbe of probes) await sendProbe()

  const roster = buildRoster(rowCount, 'Gatehouse')
  const figures = { 'Dry run, ms': await measureImport(roster, 'created', '&dryRun=true') }
  const [stopReads, stopCalculations] = probes.map(monitorLatency)
  figures['Import, ms'] = await measureImport(roster, 'created')
  figures['Slowest read of another campaign meanwhile, ms'] = await stopReads()
  figures['Slowest calculation meanwhile, ms'] = await stopCalculations()
  figures['Peak memory after the import, MB'] = monitor.readMemory().peakMb
  figures['Import again, unchanged, ms'] = await measureImport(roster, 'unchanged')
  figures['Import with every row changed, ms'] = await measureImport(
    buildRoster(rowCount, 'Cellar'),
    'updated',
  )
  figures['Export, ms'] = await measureDuration(async () => {
    const lineCount = (await sendRequest(service, campaign, '/constructs?format=csv')).split(
      '\r\n',
    ).length
    if (lineCount !== rowCount + 2)
      reportFailure(`The export of ${rowCount} rows has ${lineCount} lines.`)
  }, 1)
  const exported = await sendRequest(service, campaign, '/constructs?format=csv')
  figures['Import the export, unchanged, ms'] = await measureImport(exported, 'unchanged')
  figures['Undo the import of changes, ms'] = await measureUndo(2)
  figures['Undo the first import, ms'] = await measureUndo(1)
  figures['Peak memory after all of these, MB'] = monitor.readMemory().peakMb
  monitor.stop()
  await service.stop()
  return figures
}

export async function benchmarkSpreadsheets() {
  const columns = new Map()
  for (const [name, createDatabase] of Object.entries(DATABASES)) {
    for (const rowCount of ROW_COUNTS) {
      const figures = await measureSpreadsheets(await createDatabase(), rowCount)
      columns.set(`${name}, ${rowCount.toLocaleString('en')}`, figures)
    }
  }
  startTable('Rows', ...columns.keys())
  const results = [...columns.values()]
  for (const [label] of selectRows(results[0]))
    printRow(label, ...results.map((figures) => figures[label]))
}
