import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const DRAFT = { kind: 'custom-construct', design: { size: 'large', material: 'iron', hitDice: 4 } }

t.test('a player may equip only mundane weapons and shields', async (t) => {
  const { createMember, saveConstruct, applyAction } = await service.createCampaign()
  const mira = await createMember('player')
  const construct = await saveConstruct(DRAFT, mira)
  const weapon = { name: 'sword', damage: '3d6', threat: 19 }
  for (const [index, fields] of [
    { damage: '4d6' },
    { damage: '18d1' },
    { damage: '1d8+5' },
    { multiplier: 3 },
    { enhancement: 1 },
    { proficient: true },
  ].entries()) {
    const action = { type: 'equip', weapon: { ...weapon, name: `sword ${index}`, ...fields } }
    t.equal((await applyAction(construct, action, mira)).status, 403, JSON.stringify(fields))
    t.equal((await applyAction(construct, action)).status, 200)
  }
  t.equal((await applyAction(construct, { type: 'equip', shield: { bonus: 5 } }, mira)).status, 403)
  await expectSuccess(applyAction(construct, { type: 'equip', weapon, shield: { bonus: 4 } }, mira))
  const { event } = await expectSuccess(
    applyAction(construct, { type: 'attack', weapon: 'Sword', target: { ac: 18 } }, mira),
  )
  t.hasStrict(event.result, { weapon: 'sword', bonus: 3, chance: 30, damageDice: '3d6+5' })
})

t.test('an attack renders in every format', async (t) => {
  const { gm, path, saveConstruct, applyAction } = await service.createCampaign()
  const construct = await saveConstruct(DRAFT)
  const weapon = { name: 'axe', damage: '2d6', extraDamage: [{ amount: '1d6', element: 'Fire' }] }
  await expectSuccess(applyAction(construct, { type: 'equip', weapon, shield: { bonus: 2 } }))
  await expectSuccess(
    applyAction(construct, { type: 'effect', name: 'Bless', changes: { attack: 1 } }),
  )
  const action = { type: 'attack', weapon: 'axe', target: { ac: 18 }, rolls: [15, 1, 2, 3] }
  for (const format of ['card', 'markdown', 'html', 'discord']) {
    const url = `${path}/constructs/${construct.id}`
    const body = await expectSuccess(gm.post(`${url}/actions?format=${format}`, action))
    t.match(JSON.stringify(body), /hit for 11 damage.*Bless/, format)
    t.match(JSON.stringify(await expectSuccess(gm.get(`${url}?format=${format}`))), /normally 9/)
  }
})

t.test('a saved target takes the hit and its energy, with the odds given beforehand', async (t) => {
  const { gm, path, saveConstruct, applyAction } = await service.createCampaign()
  const attacks = [
    { name: 'slam', damage: '1d6+7', extraDamage: [{ amount: '1d6', element: 'fire' }] },
  ]
  const attacker = await saveConstruct({ ...DRAFT, design: { ...DRAFT.design, attacks } })
  const design = { ...DRAFT.design, naturalArmor: 9, weaknesses: ['Fire'] }
  const { id } = await saveConstruct({ ...DRAFT, design })
  const input = { type: 'attack', target: { construct: id } }
  t.hasStrict(await expectSuccess(gm.post(`${path}/constructs/${attacker.id}/odds`, input)), {
    outcomes: { miss: 0.5, hit: 0.5, critical: 0 },
    expectedDamage: 7,
  })
  const { event } = await expectSuccess(applyAction(attacker, { ...input, rolls: [20, 6, 4] }))
  t.hasStrict(event.result, { outcome: 'hit', damage: 17, chance: 50 })
  const { state } = await expectSuccess(gm.get(`${path}/constructs/${id}`))
  t.equal(state.hitPoints, 52 - (13 + 6 - 10))
})
