/** A database that the release wrote gives the responses that the release gave. */
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { openRecordedCampaign } from './support/clients.ts'
import { restoreDatabase } from './support/fixtures.ts'
import { replacePlayerIds } from './support/player-fields.ts'
import { getReleaseExport, recording, replayExchanges } from './support/replay.ts'

const { stages } = recording
const service = await startService(t, await restoreDatabase())

function parseExport(text) {
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  return lines.map(({ type, data }) => ({ type, data }))
}

/** Returns the lines that format 2 has in place of a format 1 line, without those of the clock. */
function convertLine({ type, data }) {
  if (type === 'campaign') return { type, data: { ...data, format: 2 } }
  if (type === 'event' && data.gameTimeBefore !== null) {
    return { type, data: { ...data, changeCount: data.changeCount + 1 } }
  }
  if (type === 'construct') {
    const labels = { externalId: null, imageUrl: null, location: null, metadata: {} }
    return { type, data: { ...data, ...labels, masked: false, archived: false } }
  }
  if (type !== 'change') return { type, data }
  const { constructId: entityId, ...fields } = data
  const addedFields = {
    entityType: 'construct',
    changedFields: null,
    summary: '',
    dice: [],
    result: null,
    masked: false,
  }
  return { type, data: { ...fields, entityId, ...addedFields } }
}

t.test('settings, house rules, tokens and webhooks', (t) =>
  replayExchanges(t, service.url, stages.campaigns),
)

t.test('constructs and events, for each role', (t) =>
  replayExchanges(t, service.url, stages.contents),
)

t.test('idempotency keys', (t) => replayExchanges(t, service.url, stages.retries))

t.test('`changedFields` is null in a format 1 event', async (t) => {
  const events = await openRecordedCampaign(service, 'main').listAll('events')
  const values = events.flatMap(({ constructs }) => constructs.map((item) => item.changedFields))
  t.strictSame([...new Set(values)], [null])
})

t.test("an export has the contents of the release's, in format 2", async (t) => {
  for (const label of Object.keys(recording.campaigns)) {
    const { gm, path } = openRecordedCampaign(service, label)
    const lines = parseExport(await expectSuccess(gm.get(`${path}/export`)))
    for (const { data } of lines) delete data.deleted
    t.strictSame(
      replacePlayerIds(lines).filter(({ data }) => data.entityType !== 'campaign'),
      parseExport(getReleaseExport(label)).map(convertLine),
      label,
    )
  }
})

t.test('hiding and revealing a construct hides and restores its format 1 events', (t) =>
  replayExchanges(t, service.url, stages.visibility),
)

t.test('ETags, the daily animation limit, house rules and the clock', (t) =>
  replayExchanges(t, service.url, stages.writes),
)
