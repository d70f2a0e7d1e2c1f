/** A user's program on the client that `@hey-api/openapi-ts` generates. It has no cast. */
import assert from 'node:assert/strict'
import { client } from '../generated/client.gen.ts'
import * as api from '../generated/index.ts'

const throwOnError = true
const design = { type: 'iron', height: 6, rank: 10 }

function describeEvent(event: api.Event): string {
  switch (event.type) {
    case 'action.damage':
      return `absorbed ${event.result.absorbed}`
    case 'roll.binder-golem-ritual':
      return `${event.result.outcome} for ${event.result.cost.sp} sp`
    case 'clock.advanced':
      return `${event.result.by.seconds} seconds`
    case 'event.undone':
      // @ts-expect-error The result of another event type.
      assert.equal(event.result.by, undefined)
      return `undid ${event.result.undone}`
    default:
      return event.type
  }
}

export async function playSession(baseUrl: string, operatorToken: string): Promise<void> {
  client.setConfig({ baseUrl, auth: operatorToken })
  const { data: campaign } = await api.createCampaign({ body: { name: 'Seagate' }, throwOnError })
  const path = { id: campaign.id }
  client.setConfig({ auth: campaign.token })

  const { data: sheet } = await api.computeBinderGolemStats({ body: design, throwOnError })
  const { data: linkedSheet } = await api.getBinderGolemStats({ query: design, throwOnError })
  assert.equal(linkedSheet.stats.PS, sheet.stats.PS)
  const { data: odds } = await api.computeBinderGolemRitualOdds({ body: { design }, throwOnError })
  assert(odds.successProbability > 0)

  const { data: ritual } = await api.rollBinderGolemRitual({
    body: { design, rolls: [20], saveAs: { name: 'Rusty', owner: 'Zoë' } },
    throwOnError,
  })
  assert.equal(ritual.chance, odds.chance)
  assert(ritual.construct?.kind === 'binder-golem')
  assert.equal(ritual.construct.sheet.stats.PS, sheet.stats.PS)
  const golemPath = { ...path, constructId: ritual.construct.id }

  const { data: activation } = await api.act({
    path: golemPath,
    body: { type: 'activate' },
    headers: { 'Acting-As': encodeURIComponent('Zoë'), 'Idempotency-Key': 'activation' },
    throwOnError,
  })
  assert.equal(activation.event.by, 'Zoë')
  assert(activation.event.type === 'action.activate' && 'succeeded' in activation.event.result)
  assert.equal(activation.event.result.fatigueCost, sheet.activationFT)

  const { error } = await api.act({ path: golemPath, body: { type: 'activate' } })
  assert(error?.code === 'already-active')
  // @ts-expect-error A misspelled error code.
  const misspelledCode: api.ErrorCode = 'allready-active'
  assert.notEqual(error.code, misspelledCode)

  await api.act({ path: golemPath, body: { type: 'damage', amount: 12 }, throwOnError })
  const { data: step } = await api.advanceClock({ path, body: { by: '1 hour' }, throwOnError })
  const { data: undo } = await api.undoEvent({ path: { ...path, seq: step.seq }, throwOnError })
  assert.equal(undo.event.result.undone, step.seq)

  const { data: golem } = await api.getConstruct({ path: golemPath, throwOnError })
  assert('sheet' in golem && golem.kind === 'binder-golem')
  assert.equal(golem.state.FT, sheet.stats.FT - (12 - sheet.stats.NA))

  const { data: page } = await api.listEvents({ path, throwOnError })
  assert.deepEqual(page.items.map(describeEvent), [
    `success for ${ritual.cost.sp} sp`,
    'action.activate',
    `absorbed ${sheet.stats.NA}`,
    '3600 seconds',
    `undid ${step.seq}`,
  ])

  const abortController = new AbortController()
  const { signal } = abortController
  const { stream } = await api.streamEvents({
    path,
    query: { after: 0 },
    signal,
    sseMaxRetryAttempts: 1,
  })
  const streamedEvents: api.Event[] = []
  for await (const event of stream) {
    streamedEvents.push(event)
    if (event.seq === undo.event.seq) abortController.abort()
  }
  assert.deepEqual(streamedEvents, page.items)

  const { data: file } = await api.exportCampaign({ path, throwOnError })
  const { data: copy } = await api.importCampaign({ body: file, auth: operatorToken, throwOnError })
  client.setConfig({ auth: copy.token })
  const { data: copiedPage } = await api.listEvents({ path: { id: copy.id }, throwOnError })
  assert.deepEqual(copiedPage.items, page.items)
}
