/** Clients that saw writes which a restore then lost. */
import t from 'tap'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { downloadBackup, restoreBackup } from '../support/backups.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'
import { ALLOW_PRIVATE, createSubscribedCampaign } from '../support/webhooks.ts'

const original = await startService(t, ALLOW_PRIVATE)
const originalCampaign = await createSubscribedCampaign(t, original)
const { path, received } = originalCampaign
const golem = await originalCampaign.saveConstruct()
const constructPath = originalCampaign.getConstructPath(golem)
const houseRulesPath = `${path}/house-rules/kismet`
await originalCampaign.waitForOutcomes(1)
const backupPath = await downloadBackup(original)

const openStream = ({ url }, headers = {}, query = '') =>
  openEventStream(`${url}${path}/events/stream${query}`, {
    authorization: `Bearer ${originalCampaign.token}`,
    ...headers,
  })

async function readLastEventId(service) {
  const stream = await openStream(service)
  const [, id] = await waitUntil(() => /^id: (.*)\n/m.exec(stream.getText()))
  stream.close()
  return id
}

/** Both histories get the same versions and `seq`s. */
async function applyEdits({ gm }, name, hardness) {
  await expectSuccess(gm.patch(constructPath, { name }))
  await expectSuccess(gm.patch(path, { name }))
  await expectSuccess(gm.put(houseRulesPath, { materials: { iron: { hardness } } }))
}

await applyEdits(originalCampaign, 'Lost', 11)
const urls = [constructPath, `${constructPath}?format=markdown`, path, houseRulesPath]
const oldEtags = await Promise.all(
  urls.map(async (url) => (await originalCampaign.gm.get(url)).headers.etag),
)
const oldEventId = await readLastEventId(original)
await originalCampaign.waitForOutcomes(4)
await original.stop()

const restored = await startService(t, {
  ...(await restoreBackup(t, backupPath)),
  ...ALLOW_PRIVATE,
})
const campaign = createCampaignClient(restored.url, originalCampaign)
const { gm } = campaign
await applyEdits(campaign, 'Found', 12)

t.test('an old ETag gives no 304, and fails If-Match', async (t) => {
  for (const [index, url] of urls.entries()) {
    t.equal((await gm.get(url, { 'if-none-match': oldEtags[index] })).status, 200, url)
    t.equal((await gm.patch(url, {}, { 'if-match': oldEtags[index] })).status, 412, url)
  }
  t.match(oldEtags[0], /^"2\./, 'the version repeated')
  t.equal((await gm.patch(constructPath, {}, { 'if-match': '2' })).status, 200)
})

t.test('the same `seq` has another stream id after a restore', async (t) => {
  t.not(await readLastEventId(restored), oldEventId)
})

t.test('an old Last-Event-ID is rejected though the log has reached it', async (t) => {
  t.equal(oldEventId, '4')
  t.match(await gm.get(`${path}/events/stream`, { 'last-event-id': oldEventId }), {
    status: 422,
    body: { detail: /before a restore.*Read the campaign again/ },
  })
  const eventId = await readLastEventId(restored)
  t.match(eventId, /^4\.\w{8}$/)
  const stream = await openStream(restored, { 'last-event-id': eventId.replace('4', '2') })
  t.match(await stream.waitForSeq(4), [{ seq: 3 }, { seq: 4 }])
  t.match(stream.getText(), `id: ${eventId}\ndata`)
  stream.close()

  const secondRestore = await startService(
    t,
    await restoreBackup(t, await downloadBackup(restored)),
  )
  t.equal((await openStream(secondRestore, { 'last-event-id': eventId })).response.status, 422)
})

t.test('a webhook-id does not repeat with other contents', async (t) => {
  await waitUntil(() => received.length >= 7)
  t.strictSame(originalCampaign.getSeqs(), [1, 2, 3, 4, 2, 3, 4])
  t.equal(new Set(received.map(({ headers }) => headers['webhook-id'])).size, 7)
})

t.test('an open stream ends if its log is replaced', async (t) => {
  for (const columns of [{ epoch: 'other' }, { lastSeq: 1 }]) {
    const stream = await openStream(restored)
    await restored.models.Campaign.where({ id: campaign.id }).updateAndCount(columns)
    await stream.ended
    t.match(stream.getText(), /^retry: \d+\nid: 4\.\w+\n\n$/)
  }
})
