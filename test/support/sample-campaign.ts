import { getKind } from '../../src/rules/catalog.ts'
import { IRON_GOLEM, expectSuccess } from './api.ts'

/** Creates a campaign with every record type and optional field of the export format. */
export async function createSampleCampaign(service) {
  const campaign = await service.createCampaign()
  const { gm, path, getConstructPath, applyAction, advanceClock, undoEvent, saveConstruct } =
    campaign
  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  await expectSuccess(
    gm.put(`${path}/house-rules/kismet`, { materials: { iron: { hardness: 11 } } }),
  )
  const kindIds = ['binder-golem', 'flesh-golem', 'animated-object', 'custom-construct']
  const drafts = kindIds
    .map((kind) => getKind({ kind }))
    .map(({ id, name, example }) => ({
      kind: id,
      name,
      design: example,
      tags: ['party'],
    }))
  const { items } = await expectSuccess(gm.post(`${path}/constructs/batch`, { items: drafts }))
  await expectSuccess(applyAction(items[0], { type: 'activate' }))
  await expectSuccess(applyAction(items[0], { type: 'damage', amount: 12, injury: 'Cracked arm' }))
  await expectSuccess(undoEvent((await expectSuccess(advanceClock('1 day'))).seq))
  await expectSuccess(advanceClock('2 hours'))
  await expectSuccess(
    gm.patch(getConstructPath(items[1]), {
      name: 'Zoë’s "Patch" 🧟',
      notes: 'One\r\nTwo\u2028Three',
      owner: 'Zoë',
    }),
  )
  await saveConstruct({ name: 'Lurker', hidden: true, gmNotes: 'Cursed' })
  await expectSuccess(
    gm.delete(getConstructPath(await saveConstruct({ name: 'Gone', hidden: true }))),
  )
  const zoe = gm.actAsPlayer('Zoë')
  await expectSuccess(
    zoe.post('/v1/rituals/binder-golem/attempts', {
      design: IRON_GOLEM.design,
      secret: true,
      rolls: [95, 99],
    }),
  )
  await expectSuccess(
    zoe.post('/v1/animations/attempts', {
      design: drafts[2].design,
      baseChance: 50,
      rolls: [99, 6],
      saveAs: { name: 'Feral' },
    }),
  )
  return campaign
}

/**
 * Builds an export of `constructCount` active golems and `eventCount` round-robin damage events.
 */
export async function buildLargeExport(service, constructCount, eventCount) {
  const { gm, path, saveConstruct, applyAction } = await service.createCampaign()
  await expectSuccess(
    applyAction(await saveConstruct({ state: { status: 'active' } }), {
      type: 'damage',
      amount: 9,
    }),
  )
  const text = await expectSuccess(gm.get(`${path}/export`))
  const [campaign, construct, , , event, change] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).data)
  const getConstructId = (index) => construct.id.slice(0, -12) + String(index).padStart(12, '0')

  const lines = []
  const appendRecord = (type, data) => lines.push(JSON.stringify({ type, data }))
  appendRecord('campaign', campaign)
  for (let index = 0; index < constructCount; index++) {
    appendRecord('construct', { ...construct, id: getConstructId(index), name: `Golem ${index}` })
  }
  for (let seq = 1; seq <= eventCount; seq++) {
    appendRecord('event', { ...event, seq })
    appendRecord('change', { ...change, entityId: getConstructId(seq % constructCount) })
  }
  appendRecord('end', { constructs: constructCount, events: eventCount })
  return `${lines.join('\n')}\n`
}

export function postImport({ operator }, file, query = '') {
  return operator.post(`/v1/campaigns/import${query}`, file, {
    'content-type': 'application/x-ndjson',
  })
}
