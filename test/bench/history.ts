/** Compares the reads of a long history with those of a short one, on each database. */
import { randomUUID } from 'node:crypto'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { formatRatio, printRow, startTable } from './report.ts'
import { compareLatencies, sendRequest } from './sequential.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const EVENT_COUNTS = [500, 100_000]
const EMPTY_PAGE = '"items":[]'

/** Imports a campaign whose newest `eventCount` events damage `target`, and none changes `other`. */
async function importHistory(service, eventCount, hidden) {
  const template = await service.createCampaign()
  const other = await template.saveConstruct({ name: 'Bystander' })
  const target = await template.saveConstruct({ hidden })
  await expectSuccess(template.applyAction(target, { type: 'damage', amount: 9 }))
  const exported = await expectSuccess(template.gm.get(`${template.path}/export`))
  const lines = exported.trim().split('\n')
  const [event, change, end] = lines.splice(-3).map((line) => JSON.parse(line).data)
  const appendLine = (type, data) => lines.push(JSON.stringify({ type, data }))
  for (let index = 0; index < eventCount; index++) {
    appendLine('event', { ...event, seq: event.seq + index })
    appendLine('change', change)
  }
  appendLine('end', { ...end, events: event.seq + eventCount - 1 })
  const imported = await expectSuccess(postImport(service, `${lines.join('\n')}\n`))
  const campaign = createCampaignClient(service.url, imported)
  const viewer = await campaign.createMember('viewer')
  return { ...campaign, url: service.url, viewer, target, other }
}

/** Hides `target`. The next read is timed on its own, because it scans the dead index entries. */
async function hideTarget(history) {
  const path = history.getConstructPath(history.target)
  const hideMs = await measureDuration(
    () => expectSuccess(history.gm.patch(path, { hidden: true })),
    1,
  )
  const load = buildNewestLoad(history)
  const firstReadMs = await measureDuration(() => sendRequest(load, load.requests[0]), 1)
  return { ...history, hideMs, firstReadMs }
}

/** Returns getters that import each history on first use, for each of `EVENT_COUNTS`. */
function createFixtures(service) {
  function memoize(createHistory) {
    const histories = []
    return async () => {
      while (histories.length < EVENT_COUNTS.length) {
        histories.push(await createHistory(histories.length))
      }
      return histories
    }
  }
  const getVisible = memoize((index) => importHistory(service, EVENT_COUNTS[index], false))
  return {
    getVisible,
    /** Modifies the histories of `getVisible`. */
    getHiddenLater: memoize(async (index) => hideTarget((await getVisible())[index])),
    getAlwaysHidden: memoize((index) => importHistory(service, EVENT_COUNTS[index], true)),
  }
}

function buildLoad({ url, path }, { token }, subpath, expected, status?) {
  return { url, expected, status, requests: [{ path: `${path}/${subpath}`, token }] }
}

const buildNewestLoad = (history) =>
  buildLoad(history, history.viewer, 'events?order=desc', 'Bystander')

const compareEventCounts = (getterName, buildHistoryLoad) => async (fixtures) =>
  compareLatencies((await fixtures[getterName]()).map(buildHistoryLoad))

const readDurations = (field) => async (fixtures) =>
  (await fixtures.getHiddenLater()).map((history) => history[field])

const compareIds = (getterName, prefix, expected, status?) => async (fixtures) => {
  const history = (await fixtures[getterName]()).at(-1)
  return compareLatencies(
    [randomUUID(), history.target.id].map((id) =>
      buildLoad(history, history.viewer, prefix + id, expected, status),
    ),
  )
}

const EVENT_COUNT_ROWS = {
  'No match: frequent construct, absent type': compareEventCounts('getVisible', (history) =>
    buildLoad(
      history,
      history.gm,
      `events?construct=${history.target.id}&type=action.set`,
      EMPTY_PAGE,
    ),
  ),
  'No match: rare construct, frequent type': compareEventCounts('getVisible', (history) =>
    buildLoad(
      history,
      history.gm,
      `events?construct=${history.other.id}&type=action.damage`,
      EMPTY_PAGE,
    ),
  ),
  "Viewer's newest, hidden from the start": compareEventCounts('getAlwaysHidden', buildNewestLoad),
  "Viewer's newest, hidden afterwards": compareEventCounts('getHiddenLater', buildNewestLoad),
  'Hiding the construct, once': readDurations('hideMs'),
  'First read after hiding, once': readDurations('firstReadMs'),
}

const ID_ROWS = {
  'Events by id, hidden from the start': compareIds(
    'getAlwaysHidden',
    'events?construct=',
    EMPTY_PAGE,
  ),
  // The viewer still reads the notice that the construct was removed.
  'Events by id, hidden afterwards': compareIds('getHiddenLater', 'events?construct=', '"items"'),
  'Construct by id (404)': compareIds('getAlwaysHidden', 'constructs/', '"code"', 404),
}

export async function benchmarkHistory() {
  if (selectRows({ ...EVENT_COUNT_ROWS, ...ID_ROWS }).length === 0) return
  for (const [name, createDatabase] of Object.entries(DATABASES)) {
    const service = await startGolemworks(await createDatabase())
    const fixtures = createFixtures(service)
    for (const [rows, ...header] of [
      [EVENT_COUNT_ROWS, `History, ${name}`, '500 events, ms', '100,000 events, ms'],
      [ID_ROWS, `Viewer at 100,000 events, ${name}`, 'Unknown id, ms', 'Hidden id, ms'],
    ]) {
      startTable(...header, 'Ratio')
      for (const [label, measure] of selectRows(rows)) {
        const [baselineMs, comparedMs] = await measure(fixtures)
        printRow(label, baselineMs, comparedMs, formatRatio(comparedMs, baselineMs))
      }
    }
    await service.stop()
  }
}
