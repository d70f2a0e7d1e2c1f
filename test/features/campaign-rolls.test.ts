import t from 'tap'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'
const ANIMATION_PATH = '/v1/animations/attempts'
const { design } = IRON_GOLEM
const CART = { size: 'large', rank: 3, essence: 'arcane' }

t.test('a roll is logged with its dice and modifiers, and has no seed', async (t) => {
  const { createMember, listAll } = await service.createCampaign()
  const mira = await createMember('player')
  const roll = await expectSuccess(mira.post(RITUAL_PATH, { design }))
  t.same([roll.seed, roll.seq], [undefined, 1])
  const { dice, modifiers, outcome } = roll
  t.hasStrict(await listAll('events'), [
    { type: 'roll.binder-golem-ritual', by: 'Mira', dice, result: { modifiers, outcome } },
  ])
  t.equal((await mira.post(RITUAL_PATH, { design, seed: 'lucky' })).status, 422)
  t.equal((await (await createMember('viewer')).post(RITUAL_PATH, { design })).status, 403)
})

t.test('a player cannot supply dice or modifiers until playersGiveDice is set', async (t) => {
  const { createMember, gm, path, listAll } = await service.createCampaign()
  const mira = await createMember('player')
  const sendRolls = () =>
    Promise.all([
      mira.post(RITUAL_PATH, { design, rolls: [1] }),
      gm.actAsPlayer('Mira').post(RITUAL_PATH, { design, modifier: 50 }),
      mira.post(ANIMATION_PATH, { design: CART, baseChance: 100 }),
    ])
  t.same(
    (await sendRolls()).map(({ status }) => status),
    [403, 403, 403],
  )
  t.same(await listAll('events'), [])
  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  const allowed = await sendRolls()
  t.same(
    allowed.map(({ status }) => status),
    [200, 200, 200],
  )
  t.equal(allowed[0].body.dice[0].source, 'given')
})

t.test('saveAs saves the construct of a successful roll in the same event', async (t) => {
  const { gm, listAll, path } = await service.createCampaign()
  const saveAs = { name: 'Rusty', owner: 'Mira' }
  const failed = await expectSuccess(gm.post(RITUAL_PATH, { design, saveAs, rolls: [61] }))
  t.equal(failed.construct, undefined)
  const { construct, seq } = await expectSuccess(
    gm.post(RITUAL_PATH, { design, saveAs, rolls: [5] }),
  )
  t.equal(construct.sheet.activeDuration.seconds, 2 * 66 * 3600, 'a double lasts twice as long')
  t.same(await listAll('constructs'), [construct])
  t.hasStrict((await listAll('events'))[1], { seq, constructs: [{ id: construct.id }] })
  t.equal((await expectSuccess(gm.get(path))).gameTime.seconds, 0)
})

t.test(
  'an animator has one attempt per game day, with the chance from the house rules',
  async (t) => {
    const { gm, path, createMember, advanceClock } = await service.createCampaign()
    const table = { sizes: { large: { chanceByRank: { 2: 'X', 3: 40, 4: null } } } }
    await expectSuccess(gm.put(`${path}/house-rules/realm-of-strife`, table))
    const mira = await createMember('player')
    t.equal((await mira.post(ANIMATION_PATH, { design: { ...CART, rank: 2 } })).status, 422)
    t.equal((await expectSuccess(mira.post(ANIMATION_PATH, { design: CART }))).chance, 40)

    const repeatAttempt = () =>
      gm.post(ANIMATION_PATH, { design: CART, animator: { name: 'MIRA' } })
    t.match(await repeatAttempt(), { status: 409, body: { code: 'already-attempted-today' } })
    await expectSuccess(gm.post(ANIMATION_PATH, { design: CART, animator: { name: 'Tam' } }))
    await expectSuccess(advanceClock('23 hours'))
    t.equal((await repeatAttempt()).status, 409)
    await expectSuccess(advanceClock('1 hour'))
    t.same(
      (await Promise.all([repeatAttempt(), repeatAttempt()]))
        .map(({ status }) => status)
        .toSorted((a, b) => a - b),
      [200, 409],
    )
  },
)

t.test(
  "an animator's attempt does not use up the day of that name in another campaign",
  async (t) => {
    const campaigns = [await service.createCampaign(), await service.createCampaign()]
    const attempt = { design: CART, baseChance: 50, animator: { name: 'Vex' } }
    for (const { gm } of campaigns) t.equal((await gm.post(ANIMATION_PATH, attempt)).status, 200)
  },
)
