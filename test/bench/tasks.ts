/** Measures the slower user operations at a typical size and at ten times that size. */
import { createCampaignClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { postImport, buildLargeExport } from '../support/sample-campaign.ts'
import { openEventStream } from '../support/streams.ts'
import { createArray, measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { printRow, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

async function measureCampaignTasks(settings, scale) {
  let service = await startGolemworks(settings)
  const file = await buildLargeExport(service, 1000 * scale, 10_000 * scale)
  let campaign
  const durations = {
    'Import 1,000 constructs and 10,000 events': await measureDuration(async () => {
      campaign = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
    }, 1),
  }
  // Uses fetch, because the test client would add the time of OpenAPI response validation.
  async function measureRequest(path, body?, runCount = 15) {
    const headers = {
      authorization: `Bearer ${campaign.token}`,
      'content-type': 'application/json',
      'accept-encoding': 'identity',
    }
    const init = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) }
    return measureDuration(async () => {
      const response = await fetch(service.url + path, init)
      if (!response.ok) throw new Error(await response.text())
      await response.arrayBuffer()
    }, runCount)
  }
  const { path } = campaign
  durations['Export them'] = await measureRequest(`${path}/export`, undefined, 1)
  durations['Advance the clock over them'] = await measureRequest(
    `${path}/clock`,
    { by: '1 hour' },
    3,
  )
  durations['Undo that'] = await measureRequest(`${path}/events/${10_000 * scale + 3}/undo`, {}, 1)
  durations['Search their names'] = await measureRequest(`${path}/constructs?q=needle`)

  const smallCampaign = await service.createCampaign()
  const weapons = createArray(5 * scale, () => ({ name: 'Mace' }))
  const golem = await smallCampaign.saveConstruct({
    design: { ...IRON_GOLEM.design, weapons },
    notes: 'A *note* <b>. '.repeat(140 * scale),
  })
  const largeCampaign = campaign
  campaign = smallCampaign
  for (const format of ['markdown', 'discord', 'html']) {
    durations[`Render 5 weapons and 2 KB of notes as ${format}`] = await measureRequest(
      `${smallCampaign.getConstructPath(golem)}?format=${format}`,
    )
  }
  const ranks =
    scale === 1
      ? { wood: 8, stone: 5 }
      : { clay: 20, iron: 20, 'rag-and-string': 20, stone: 20, wood: 20 }
  durations['Plan with 2 rituals; with all 5'] = await measureRequest('/v1/plans/binder-golem', {
    ranks,
    silver: 2000 * scale,
    days: 30 * scale,
  })

  const viewers = await Promise.all(createArray(scale, () => smallCampaign.createMember('viewer')))
  const urls = viewers.flatMap(({ token }) =>
    createArray(
      50,
      () => `${service.url}${smallCampaign.path}/events/stream?access_token=${token}`,
    ),
  )
  const streams = await Promise.all(urls.map((url) => openEventStream(url)))
  durations['Bring an event to 50 open streams'] = await measureDuration(async () => {
    const { event } = await expectSuccess(
      smallCampaign.applyAction(golem, { type: 'damage', amount: 1 }),
    )
    for (const stream of streams) await stream.waitForSeq(event.seq)
  })

  await service.stop()
  durations['Start up on that data'] = await measureDuration(
    async () => (service = await startGolemworks(settings)),
    1,
  )
  await expectSuccess(createCampaignClient(service.url, largeCampaign).gm.get(largeCampaign.path))
  await service.stop()
  return durations
}

export async function benchmarkTasks() {
  const columns = []
  for (const createDatabase of Object.values(DATABASES)) {
    for (const scale of [1, 10])
      columns.push(await measureCampaignTasks(await createDatabase(), scale))
  }
  startTable('Task, ms', 'Postgres', '×10', 'Embedded', '×10')
  for (const [task] of selectRows(columns[0]))
    printRow(task, ...columns.map((durations) => durations[task]))
}
