/** Measures clock steps over crafters' queues, whose cost should follow what falls due. */
import { expectSuccess } from '../support/api.ts'
import { computeMedian, createArray, measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { printRow, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const PROJECTS_PER_CRAFTER = 10
const RUN_COUNT = 3

async function measureSteps(service, crafterCount) {
  const { gm, path, token } = await service.createCampaign()
  async function fillQueue(index) {
    const crafter = `Adept ${index}`
    const figures = { ranks: { wood: 6 }, FT: 20, silver: 10_000 }
    await expectSuccess(
      gm.post(`${path}/crafters`, { system: 'dragonquest', name: crafter, ...figures }),
    )
    for (let count = 0; count < PROJECTS_PER_CRAFTER; count++) {
      const design = { type: 'wood', height: 3 + ((index + count) % 4) }
      await expectSuccess(gm.post(`${path}/projects`, { crafter, kind: 'binder-golem', design }))
    }
  }
  await Promise.all(createArray(crafterCount, fillQueue))

  // Uses fetch, because the test client would add the time of OpenAPI response validation.
  let lastResult
  const measureRequest = (suffix, body?) =>
    measureDuration(async () => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
      const init = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) }
      const response = await fetch(service.url + path + suffix, init)
      lastResult = await response.json()
      if (!response.ok) throw new Error(lastResult.detail)
    }, 1)
  const runs = []
  for (let run = 0; run < RUN_COUNT; run++) {
    const durations = { 'Read the schedule': await measureRequest('/schedule') }
    const steps = {
      'A day, in which nothing falls due': '1 day',
      'A year, in which all do': '1 year',
      'A century, in which all do': '100 years',
    }
    for (const [label, by] of Object.entries(steps)) {
      durations[label] = await measureRequest('/clock', { by })
      durations['Undo the century'] = await measureRequest(`/events/${lastResult.seq}/undo`, {})
    }
    const { 'Undo the century': undoMs, ...others } = durations
    runs.push({ ...others, 'Undo the century': undoMs })
  }
  return Object.fromEntries(
    Object.keys(runs[0]).map((label) => [label, computeMedian(runs.map((run) => run[label]))]),
  )
}

export async function benchmarkProjects() {
  const columns = []
  for (const createDatabase of Object.values(DATABASES)) {
    const service = await startGolemworks(await createDatabase())
    for (const crafterCount of [20, 200]) columns.push(await measureSteps(service, crafterCount))
    await service.stop()
  }
  startTable('20 crafters with 200 projects, ms', 'Postgres', '×10', 'Embedded', '×10')
  for (const [label] of selectRows(columns[0]))
    printRow(label, ...columns.map((durations) => durations[label]))
}
