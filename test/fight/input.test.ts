import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { buildExample, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)
const { saveConstruct, applyAction } = await createFightCampaign(service)
const target = { defence: 16 }

t.test('an invalid `target` has one error', async (t) => {
  const rusty = await saveConstruct(MACE_GOLEM)
  const choice = 'target must be an object with exactly one of these fields: defence, construct.'
  const cases = [
    [{ defence: '16' }, 'target.defence must be an integer.'],
    [{ construct: 'Rusty' }, 'target.construct must be a lowercase UUID.'],
    [{ ac: 16 }, choice],
    [{ defence: 16, construct: rusty.id }, choice],
    [16, choice],
  ]
  for (const [invalidTarget, detail] of cases)
    t.hasStrict(await applyAction(rusty, { type: 'attack', target: invalidTarget }), {
      status: 422,
      body: { detail },
    })
})

t.test('`defense` is `defence`', async (t) => {
  const rusty = await saveConstruct(MACE_GOLEM)
  const attack = { type: 'attack', weapon: 'mace', target: { defense: 16 } }
  t.equal((await expectSuccess(applyAction(rusty, attack))).event.result.chance, 76)
  const { construct } = await expectSuccess(
    applyAction(rusty, { type: 'effect', name: 'Ward', changes: { defense: 5 } }),
  )
  t.strictSame(construct.state.effects[0].changes, { defence: 5 })
  t.equal((await applyAction(rusty, { ...attack, target: { defense: 1, defence: 2 } })).status, 422)
})

t.test('a shield prevents a two-handed weapon until it is unequipped', async (t) => {
  const rusty = await saveConstruct(MACE_GOLEM)
  const attack = { type: 'attack', weapon: 'great axe', target }
  const unequip = { type: 'unequip', shield: true }
  await expectSuccess(applyAction(rusty, { type: 'equip', weapon: 'great axe', shield: 'kite' }))
  t.match(await applyAction(rusty, attack), {
    status: 409,
    body: { code: 'blocked-by-shield', detail: /shield \(kite\) prevents/ },
  })
  t.equal((await applyAction(rusty, { ...attack, weapon: 'pike' })).body.code, 'unknown-name')
  await expectSuccess(applyAction(rusty, unequip))
  t.equal((await expectSuccess(applyAction(rusty, attack))).event.result.weapon, 'great-axe')
  t.equal((await applyAction(rusty, unequip)).body.code, 'not-equipped')
})

t.test('an error names the field that the caller needs', async (t) => {
  const rusty = await saveConstruct(MACE_GOLEM)
  const { design } = buildExample('binder-golem')
  const odds = await service.anonymous.post('/v1/attacks/binder-golem/odds', {
    design,
    weapon: 'mace',
    target,
  })
  t.match(odds.body.detail, '`design.weapons`')
  t.match(
    (await applyAction(rusty, { type: 'equip', weapon: 'tower shield' })).body.detail,
    'give it as `shield`',
  )
  t.match(
    (await applyAction(rusty, { type: 'equip', shield: 'dagger' })).body.detail,
    'give it as `weapon`',
  )
  const object = await saveConstruct(buildExample('animated-object'))
  t.match((await applyAction(object, { type: 'attack' })).body.detail, 'of an animated-object')
})

t.test('a weapon may have its common name', async (t) => {
  const rusty = await saveConstruct(MACE_GOLEM)
  for (const [weapon, id] of [
    ['hand-and-a-half sword', 'hand-and-a-half'],
    ['2-handed sword', 'two-handed-sword'],
  ]) {
    await expectSuccess(applyAction(rusty, { type: 'equip', weapon }))
    const { event } = await expectSuccess(applyAction(rusty, { type: 'attack', weapon, target }))
    t.equal(event.result.weapon, id)
  }
})

t.test('a critical may be written as a statistics block prints it', async (t) => {
  const sword = { name: 'sword', damage: '1d8', threat: '19-20', multiplier: 'x2' }
  const attacks = [{ ...sword, name: 'claw', threat: '18–20', multiplier: '×3' }]
  const saved = await saveConstruct(
    buildExample('custom-construct', { attacks, resistances: { lightning: 5 } }),
  )
  t.hasStrict(saved.design, {
    attacks: [{ threat: 18, multiplier: 3 }],
    resistances: { electricity: 5 },
  })
  const { construct } = await expectSuccess(applyAction(saved, { type: 'equip', weapon: sword }))
  t.hasStrict(construct.state.weapons, [{ threat: 19, multiplier: 2 }])
  for (const threat of ['17-19', '1-20'])
    t.match(
      await applyAction(saved, { type: 'equip', weapon: { ...sword, name: 'axe', threat } }),
      { status: 422, body: { errors: [{ pointer: '/weapon/threat' }] } },
    )
})
