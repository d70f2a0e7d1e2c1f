import t from 'tap'
import { IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { contract } from '../support/contract.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'
const ANIMATION_PATH = '/v1/animations/attempts'

const getExample = (path) =>
  contract.paths[path].post.requestBody.content['application/json'].examples.example.value

const DESIGN_FIELDS = {
  'binder-golem': { adjustments: { EN: 100 }, durationMultiplier: 3, edition: 2014 },
  'flesh-golem': { PC: 12, PB: 12, TMR: 20 },
  'animated-object': { landSpeed: 500, hitPoints: 50 },
  'custom-construct': {
    abilities: { str: 40 },
    naturalArmor: 20,
    fastHealing: 8,
    hitPoints: 50,
    speed: 60,
    hardness: 20,
    damageReduction: 5,
    attacks: [{ name: 'bite', damage: '2d6' }],
    resistances: { fire: 5 },
    immunities: ['cold'],
    weaknesses: ['acid'],
  },
}

function assertForbidden(t, { status, body }, pointers) {
  t.same([status, body.errors?.map(({ pointer }) => pointer)], [403, pointers])
  for (const pointer of pointers) t.match(body.detail, `\`${pointer.split('/').at(-1)}\``)
}

t.test('the OpenAPI document marks the fields that the GM decides', async (t) => {
  const markedNames = Object.values(contract.components.schemas).flatMap(({ properties = {} }) =>
    Object.keys(properties).filter((name) => properties[name]['x-gm-decides']),
  )
  t.same(
    new Set(markedNames),
    new Set([
      'rolls',
      'modifier',
      'baseChance',
      'changes',
      'instant',
      ...Object.values(DESIGN_FIELDS).flatMap(Object.keys),
    ]),
  )
})

for (const [kind, fields] of Object.entries(DESIGN_FIELDS)) {
  t.test(`a player needs playersGiveDice to save a GM's field of a ${kind}`, async (t) => {
    const { gm, path, createMember, listAll } = await service.createCampaign()
    const mira = await createMember('player')
    const bot = (await createMember('bot', 'Bot')).actAsPlayer('Tam')
    const plainDraft = { kind, name: 'Rusty', design: getExample(`/v1/stats/${kind}`) }
    const draft = { ...plainDraft, design: { ...plainDraft.design, ...fields } }
    const listPointers = (prefix) => Object.keys(fields).map((name) => `${prefix}/design/${name}`)
    for (const client of [mira, bot]) {
      assertForbidden(t, await client.post(`${path}/constructs`, draft), listPointers(''))
      const batch = await client.post(`${path}/constructs/batch`, { items: [plainDraft, draft] })
      assertForbidden(t, batch, listPointers('/items/1'))
    }
    t.same(await listAll('events'), [])

    t.equal((await mira.post(`/v1/stats/${kind}`, draft.design)).status, 200)
    t.equal((await mira.post(`${path}/constructs`, plainDraft)).status, 201)
    t.equal((await gm.post(`${path}/constructs`, draft)).status, 201)
    await expectSuccess(gm.patch(path, { playersGiveDice: true }))
    t.equal((await mira.post(`${path}/constructs`, draft)).status, 201)
  })
}

t.test("a roll with a GM's field is rejected before any die, and its odds are open", async (t) => {
  const { gm, path, createMember, listAll } = await service.createCampaign()
  const mira = await createMember('player')
  const binderCase = { fields: { adjustments: { EN: 100 } }, pointers: ['/design/adjustments'] }
  const requests = [
    { url: RITUAL_PATH, ...binderCase },
    { url: '/v1/spells/instant-golem/attempts', ...binderCase },
    { url: '/v1/spells/possess-golem/attempts', ...binderCase },
    { url: '/v1/rituals/flesh-golem/attempts', fields: { TMR: 20 }, pointers: ['/design/TMR'] },
    {
      url: ANIMATION_PATH,
      fields: { landSpeed: 500 },
      pointers: ['/design/landSpeed', '/baseChance'],
    },
  ].map(({ url, fields, pointers }) => {
    const example = getExample(url)
    return { url, pointers, body: { ...example, design: { ...example.design, ...fields } } }
  })
  for (const { url, body, pointers } of requests) {
    assertForbidden(t, await mira.post(url, body), pointers)
    t.equal((await mira.post(url.replace('attempts', 'odds'), body)).status, 200)
    t.equal((await service.anonymous.post(url, body)).status, 200)
  }
  const failureRoll = await mira.post('/v1/animations/failures', { size: 'large', rolls: [1] })
  assertForbidden(t, failureRoll, ['/rolls'])
  t.same(await listAll('events'), [])

  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  for (const { url, body } of requests) await expectSuccess(mira.post(url, body))
  t.strictSame(
    (await listAll('events', 'type=roll.*')).map(({ result }) => result.design),
    requests.map(({ body }) => body.design),
    'each event keeps its design',
  )
})

t.test("an action with a GM's field is rejected", async (t) => {
  const { createMember, saveConstruct, applyAction, listAll } = await service.createCampaign()
  const mira = await createMember('player')
  const golem = await saveConstruct({}, mira)
  await expectSuccess(applyAction(golem, { type: 'activate' }, mira))
  for (const [action, pointers] of [
    [{ type: 'possess', durationMultiplier: 3 }, ['/durationMultiplier']],
    [{ type: 'upgrade', rank: 12, modifier: 50, rolls: [1] }, ['/modifier', '/rolls']],
    [{ type: 'expose', hazard: 'fire', seconds: 60, rolls: [1] }, ['/rolls']],
  ]) {
    assertForbidden(t, await applyAction(golem, action, mira), pointers)
  }
  t.equal((await listAll('events')).length, 2)
  t.equal((await applyAction(golem, { type: 'possess', durationMultiplier: 3 })).status, 200)
})

t.test("a player can upgrade a golem that has the GM's adjustments", async (t) => {
  const { createMember, saveConstruct, applyAction } = await service.createCampaign()
  const mira = await createMember('player')
  const design = { ...IRON_GOLEM.design, adjustments: { EN: 2 } }
  const golem = await saveConstruct({ owner: 'Mira', design })
  t.equal((await applyAction(golem, { type: 'upgrade', rank: 12 }, mira)).status, 200)
})

t.test('a player cannot save a design that the house rules forbid them to roll', async (t) => {
  const { gm, path, createMember } = await service.createCampaign({ playersGiveDice: true })
  const table = { sizes: { large: { chanceByRank: { 2: 'X' } } } }
  await expectSuccess(gm.put(`${path}/house-rules/realm-of-strife`, table))
  const mira = await createMember('player')
  const buildDraft = (design) => ({
    kind: 'animated-object',
    name: 'Cart',
    design: { rank: 2, essence: 'arcane', ...design },
  })
  for (const draft of [buildDraft({ size: 'Large' }), buildDraft({ itemSize: 'XL' })]) {
    for (const [url, body, pointer] of [
      [ANIMATION_PATH, { design: draft.design, baseChance: 50 }, '/design/rank'],
      [`${path}/constructs`, draft, '/design/rank'],
      [`${path}/constructs/batch`, { items: [draft] }, '/items/0/design/rank'],
    ]) {
      t.hasStrict(await mira.post(url, body), {
        status: 422,
        body: { code: 'rank-cannot-animate', errors: [{ pointer }] },
      })
    }
    t.equal((await gm.post(`${path}/constructs`, draft)).status, 201)
  }
  t.equal(
    (await mira.post(`${path}/constructs`, buildDraft({ size: 'large', rank: 3 }))).status,
    201,
  )
})
