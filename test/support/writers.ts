import assert from 'node:assert/strict'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from './api.ts'

/**
 * Creates and damages constructs until a connection fails. Appends each write to `acknowledged`.
 */
export async function writeUntilDisconnected(campaign, acknowledged) {
  const { gm, path, applyAction } = campaign
  try {
    for (;;) {
      const construct = await expectSuccess(gm.post(`${path}/constructs`, IRON_GOLEM))
      acknowledged.push({
        campaignId: campaign.id,
        id: construct.id,
        version: 1,
        state: construct.state,
      })
      for (let hit = 0; hit < 3; hit++) {
        const { event } = await expectSuccess(applyAction(construct, { type: 'damage', amount: 9 }))
        acknowledged.push({ campaignId: campaign.id, ...event.constructs[0] })
      }
    }
  } catch (error) {
    if (error instanceof assert.AssertionError) throw error
  }
}

/**
 * Asserts that the event log contains every `acknowledged` write and matches each construct's
 * state.
 */
export async function auditEventLog(url, campaign, acknowledged) {
  const { listAll, id: campaignId } = createCampaignClient(url, campaign)
  const events = await listAll('events', 'limit=200')
  assert.deepEqual(
    events.map(({ seq }) => seq),
    events.map((_event, index) => index + 1),
  )

  const changes = events.flatMap(({ constructs }) => constructs)
  const loggedStates = new Map(changes.map(({ id, version, state }) => [`${id} ${version}`, state]))
  for (const write of acknowledged.filter((candidate) => candidate.campaignId === campaignId)) {
    assert.deepEqual(loggedStates.get(`${write.id} ${write.version}`), write.state)
  }
  const indexLatestById = (items) =>
    new Map(items.map(({ id, version, state }) => [id, { version, state }]))
  assert.deepEqual(
    indexLatestById(await listAll('constructs', 'limit=200&view=summary')),
    indexLatestById(changes),
  )
  return events.length
}
