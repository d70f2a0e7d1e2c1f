/** The requests that fill the release's database. */
import { setTimeout as sleep } from 'node:timers/promises'
import { KINDS } from '../../../src/rules/catalog.ts'
import { ADMIN_TOKEN, IRON_GOLEM } from '../../support/api.ts'
import { waitUntil } from '../../support/streams.ts'
import { openCampaign } from './campaign.ts'

const UNICODE = 'Zoe\u0308’s "Ǆ" \\ 🧟‍♀️ גולם 泥人 %_\''
const RITUAL_URL = '/v1/rituals/binder-golem/attempts'
const ACTIVE = { state: { status: 'active' } }

const getDesign = (kind) => KINDS.find(({ id }) => id === kind).example

export const ANIMATION = { design: getDesign('animated-object'), baseChance: 50, rolls: [10] }

async function configureCampaign({ send, createToken, postIdempotently, manifest }) {
  await createToken('player', { name: 'Zoë', role: 'player' })
  await createToken('otherPlayer', { name: 'Tam', role: 'player' })
  await createToken('viewer', { name: 'Site', role: 'viewer' })
  await createToken('expiring', { name: 'Bot', role: 'gm', expiresAt: '2999-01-01T00:00:00.000Z' })
  await createToken('expired', { name: 'Ex', role: 'gm', expiresAt: new Date(Date.now() + 2000) })
  const revoked = await createToken('revoked', { name: 'Leaked', role: 'gm' })
  await send('DELETE', `/tokens/${revoked.id}`)
  await postIdempotently('gm', `${manifest.path}/tokens`, { name: 'Guest', role: 'viewer' })
  await send('PATCH', '', { playersGiveDice: true })
  await send('PUT', '/house-rules/kismet', { materials: { iron: { hardness: 11 } } })
  await send('PATCH', '/house-rules/dragonquest', { golemTypes: { iron: { NA: 7 } } })
  await send('PUT', '/house-rules/realm-of-strife', {
    sizes: { large: { chanceByRank: { 2: 'X', 3: 40 } } },
  })
}

async function playEveryKind(campaign) {
  const { applyAction, editConstruct, advanceClock, undoNewestEvent, postIdempotently } = campaign
  const { path, constructIds } = campaign.manifest
  const items = ['binder-golem', 'flesh-golem', 'animated-object', 'custom-construct'].map(
    (kind) => ({
      kind,
      name: kind,
      design: getDesign(kind),
      owner: 'Zoë',
      tags: ['party', '{a,"b"}'],
    }),
  )
  const batch = await postIdempotently('gm', `${path}/constructs/batch`, { items })
  for (const { kind, id } of batch.items) constructIds[kind] = id
  await campaign.createConstruct('clay', {
    design: { type: 'clay', height: 6, rank: 8 },
    ...ACTIVE,
  })
  await applyAction('binder-golem', { type: 'activate' })
  await applyAction('binder-golem', { type: 'instruct', instruction: `Guard ${UNICODE}` })
  await postIdempotently('player', `${path}/constructs/${constructIds['binder-golem']}/actions`, {
    type: 'damage',
    amount: 12,
    injury: 'Cracked arm',
  })
  await applyAction('clay', { type: 'expose', hazard: 'immersion', seconds: 10 })
  await applyAction('flesh-golem', { type: 'damage', amount: 9 })
  await applyAction('animated-object', { type: 'fuel', components: 2 })
  await applyAction('custom-construct', { type: 'damage', amount: 15 })
  await undoNewestEvent()
  await applyAction('custom-construct', { type: 'damage', amount: 14 })
  await editConstruct('flesh-golem', {
    name: UNICODE,
    notes: 'One\r\nTwo\u2028Three\t\uFEFF\u{10FFFF}',
    gmNotes: `Cursed ${UNICODE}`,
    tags: ['NULL', '🧟'],
  })
  const { seq } = await advanceClock('1 day')
  await postIdempotently('gm', `${path}/events/${seq}/undo`)
}

async function playSecrets(campaign) {
  const { createConstruct, editConstruct, applyAction, postIdempotently } = campaign
  await createConstruct('hiddenFromStart', { ...ACTIVE, hidden: true, gmNotes: 'Ambush' })
  for (const label of ['hiddenLater', 'revealed', 'hiddenThenDeleted', 'deleted']) {
    await createConstruct(label, { ...ACTIVE, owner: 'Zoë' })
    const url = `${campaign.manifest.path}/constructs/${campaign.manifest.constructIds[label]}/actions`
    await postIdempotently('player', url, { type: 'damage', amount: 10 })
  }
  await postIdempotently('gm', `${campaign.manifest.path}/clock`, { by: '10 minutes' })
  for (const label of ['hiddenLater', 'revealed', 'hiddenThenDeleted']) {
    await editConstruct(label, { hidden: true })
    await applyAction(label, { type: 'damage', amount: 11 })
  }
  await campaign.advanceClock('2 hours')
  await editConstruct('revealed', { hidden: false })
  await editConstruct('revealed', { gmNotes: 'Only the notes changed' })
  await campaign.deleteConstruct('hiddenThenDeleted')
  await campaign.deleteConstruct('deleted')
  await campaign.undoNewestEvent()
  await campaign.deleteConstruct('deleted')

  const { design } = IRON_GOLEM
  await postIdempotently('gm', RITUAL_URL, { design, secret: true })
  await postIdempotently('player', RITUAL_URL, { design, secret: true, rolls: [95, 99] })
  await postIdempotently('gm', RITUAL_URL, { design, secret: true }, { 'acting-as': 'Tam' })
  for (const [caller, label, fields] of [
    ['player', 'rolledSecretly', { secret: true, saveAs: { name: 'Whisper' } }],
    ['gm', 'rolledHidden', { saveAs: { name: 'Shade', hidden: true } }],
    ['player', 'rolled', { saveAs: { name: 'Oak' } }],
  ]) {
    await postIdempotently(caller, RITUAL_URL, { design, rolls: [20], ...fields })
    const { items } = await campaign.send('GET', '/constructs?view=summary')
    campaign.manifest.constructIds[label] = items.at(-1).id
  }
}

/** Ends the log with events that no later event depends on. */
async function playUndoableEvents(campaign) {
  const { applyAction, editConstruct, postIdempotently, manifest } = campaign
  await postIdempotently('player', '/v1/animations/attempts', ANIMATION)
  await postIdempotently('player', `${manifest.path}/constructs`, IRON_GOLEM)
  await campaign.send('POST', '/constructs/batch', {
    items: [IRON_GOLEM, { ...IRON_GOLEM, name: 'Twin', hidden: true }],
  })
  await editConstruct('custom-construct', { design: { hitDice: 3 } })
  await editConstruct('animated-object', { name: 'Cart', owner: null })
  await applyAction('rolled', { type: 'upgrade', rank: 11, rolls: [20] })
  await applyAction('binder-golem', { type: 'recompute' })
  await editConstruct('rolledSecretly', { hidden: true })
  await campaign.undoNewestEvent()
  await campaign.send('PATCH', '', { name: `Seagate ${UNICODE}` })
}

async function createCampaign(release, fields) {
  return openCampaign(release, await release.send(ADMIN_TOKEN, 'POST', '/v1/campaigns', fields))
}

async function playMainCampaign(release, webhookOrigin) {
  const campaign = await createCampaign(release, { name: 'Seagate', externalId: 'guild-1' })
  await configureCampaign(campaign)
  for (const [path, fields] of Object.entries({
    '/delivered': {},
    '/gone': {},
    '/pending-json': {},
    '/pending-filtered': { types: ['clock.advanced'] },
    '/pending-discord': { format: 'discord' },
  })) {
    await campaign.createWebhook({ url: webhookOrigin + path, ...fields })
  }
  await playEveryKind(campaign)
  await playSecrets(campaign)
  await playUndoableEvents(campaign)
  const { items: events } = await campaign.send('GET', '/events?order=desc&limit=1')
  await waitUntil(async () => {
    const { items } = await campaign.send('GET', '/webhooks')
    return items.every((hook) => hook.lastDelivery) && items[0].lastDelivery.seq === events[0].seq
  })
  return campaign.manifest
}

async function playImportedCampaign(release, { path }) {
  const file = await release.send(ADMIN_TOKEN, 'GET', `${path}/export`)
  const headers = { 'content-type': 'application/x-ndjson' }
  const campaign = openCampaign(
    release,
    await release.send(ADMIN_TOKEN, 'POST', '/v1/campaigns/import?externalId=', file, headers),
  )
  await campaign.createToken('player', { name: 'Zoë', role: 'player' })
  await campaign.createToken('viewer', { name: 'Site', role: 'viewer' })
  await campaign.createConstruct('afterImport')
  await campaign.advanceClock('1 hour')
  return campaign.manifest
}

/** One golem has 100 KB of orders, and its events exceed 1 MB. */
async function playLargeCampaign(release) {
  const campaign = await createCampaign(release, { name: 'Large state' })
  await campaign.createToken('viewer', { name: 'Site', role: 'viewer' })
  await campaign.advanceClock('1 minute')
  const instructions = Array.from({ length: 99 }, (_, index) => `Order ${index} `.padEnd(1000, 'x'))
  await campaign.createConstruct('large', { state: { status: 'active', instructions } })
  for (let FT = 28; FT > 16; FT--) await campaign.applyAction('large', { type: 'set', FT })
  await campaign.advanceClock('1 minute')
  return campaign.manifest
}

/** Returns the manifests of the campaigns, by label. */
export async function playScenario(release, webhookOrigin) {
  const main = await playMainCampaign(release, webhookOrigin)
  const imported = await playImportedCampaign(release, main)
  imported.constructIds = { ...main.constructIds, ...imported.constructIds }
  const large = await playLargeCampaign(release)
  const empty = (await createCampaign(release, { name: 'Empty' })).manifest
  // The token with the label `expired` is valid for 2 seconds.
  await sleep(2000)
  return { main, imported, large, empty }
}
