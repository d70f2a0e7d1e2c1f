import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { buildAttack, CLAY_GOLEM, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)
const FIREBALL = { type: 'damage', amount: 9, element: 'fire' }
const GATE = { tag: 'Gate' }
const tags = ['gate']

t.test('a group action is one event and one undo', async (t) => {
  const { saveConstruct, actOnGroup, undoEvent, listAll } = await createFightCampaign(service)
  await saveConstruct({ tags })
  await saveConstruct({ ...CLAY_GOLEM, tags })
  await saveConstruct({ name: 'Bystander' })
  const listFT = async () => (await listAll('constructs')).map(({ state }) => state.FT)

  // Iron has NA 8. Clay has NA 2, and takes double damage from fire.
  const { event, rejected } = await expectSuccess(actOnGroup(GATE, FIREBALL))
  t.hasStrict(event, {
    type: 'action.group',
    result: { action: 'damage' },
    constructs: [{ result: { damage: 1 } }, { result: { damage: 16 } }],
  })
  t.strictSame([rejected, await listFT()], [[], [28, 5, 29]])
  t.strictSame((await listAll('events')).slice(3), [event])
  await expectSuccess(undoEvent(event.seq))
  t.strictSame(await listFT(), [29, 21, 29])
})

t.test('members act in the order of `ids`, each with its own dice', async (t) => {
  const { saveConstruct, actOnGroup, listAll } = await createFightCampaign(service)
  const [first, second] = [await saveConstruct(CLAY_GOLEM), await saveConstruct(CLAY_GOLEM)]
  const ids = [second.id, first.id, second.id]
  const { event, unusedRolls } = await expectSuccess(
    actOnGroup({ ids }, { type: 'damage', amount: 'D+4', rolls: [1, 6, 3] }),
  )
  t.strictSame(
    event.constructs.map(({ id, state }) => [id, state.FT]),
    [
      [second.id, 18],
      [first.id, 13],
    ],
  )
  t.strictSame(unusedRolls, [3])
  t.strictSame((await listAll('events')).at(-1), event)
})

t.test('an error names every member that rejects the action, and nothing changes', async (t) => {
  const { saveConstruct, actOnGroup, listAll } = await createFightCampaign(service)
  const rusty = await saveConstruct({ tags })
  const dead = { tags, state: { status: 'dead' } }
  const rejectingMembers = [
    await saveConstruct({ name: 'Wreck', ...dead }),
    await saveConstruct({ name: 'Scrap', ...dead }),
  ]

  t.match(await actOnGroup(GATE, FIREBALL), {
    status: 409,
    body: {
      detail: /2 of 3 .* Wreck, Scrap/,
      errors: rejectingMembers.map(({ id }) => ({ construct: id })),
    },
  })
  t.equal((await listAll('events')).length, 3)
  const { event, rejected } = await expectSuccess(
    actOnGroup(GATE, FIREBALL, { continueOnError: true }),
  )
  t.strictSame(
    [event.constructs.map(({ id }) => id), rejected.map(({ name }) => name)],
    [[rusty.id], ['Wreck', 'Scrap']],
  )

  t.match(await actOnGroup(GATE, { type: 'damage' }), {
    status: 422,
    body: { errors: [{ pointer: '/action/amount' }] },
  })
  t.match(await actOnGroup({ tag: 'moat' }, FIREBALL), {
    status: 422,
    body: { detail: /no construct/ },
  })
  t.match(await actOnGroup({ ...GATE, owner: 'Mira' }, FIREBALL), {
    status: 422,
    body: { detail: /exactly one/ },
  })
})

t.test('a group has at most 500 members', async (t) => {
  const { gm, path, saveConstruct, actOnGroup } = await createFightCampaign(service)
  const items = Array.from({ length: 100 }, () => ({ ...IRON_GOLEM, tags }))
  for (let index = 0; index < 5; index++)
    await expectSuccess(gm.post(`${path}/constructs/batch`, { items }))
  const { event } = await expectSuccess(actOnGroup(GATE, { type: 'damage', amount: '8d6' }))
  t.strictSame([event.constructs.length, event.dice.length], [500, 4000])
  await saveConstruct({ tags })
  t.match(await actOnGroup(GATE, FIREBALL), { status: 422, body: { detail: /more than 500/ } })
})

t.test('a viewer or player learns nothing of a hidden member', async (t) => {
  async function readViews(hasHiddenMember) {
    const { gm, mira, viewer, path, saveConstruct, actOnGroup, listAll } =
      await createFightCampaign(service)
    const rusty = await saveConstruct({ tags, owner: 'Mira' })
    const lurker = await saveConstruct({
      name: 'Lurker',
      tags: hasHiddenMember ? tags : [],
      owner: 'Mira',
      hidden: true,
    })
    const action = { type: 'damage', amount: '1d20', rolls: [12, 19] }
    const views = [
      await expectSuccess(gm.post(`${path}/actions?format=markdown`, { targets: GATE, action })),
      await expectSuccess(actOnGroup({ owner: 'mira' }, action, {}, mira)),
      (
        await actOnGroup(
          { ids: [hasHiddenMember ? lurker.id : crypto.randomUUID()] },
          action,
          {},
          mira,
        )
      ).body.errors[0].detail,
      await listAll('events', '', viewer),
    ]
    return JSON.stringify(views, (key, value) => (key === 'at' ? undefined : value)).replaceAll(
      rusty.id,
      'RUSTY',
    )
  }
  t.equal(await readViews(true), await readViews(false))
})

t.test("a player's group is limited to what they control", async (t) => {
  const { mira, saveConstruct, actOnGroup } = await createFightCampaign(service)
  await saveConstruct({ tags, owner: 'Mira' })
  await saveConstruct({ tags, name: 'Guard' })
  t.match(await actOnGroup(GATE, FIREBALL, {}, mira), { status: 403, body: { detail: /Guard/ } })
})

t.test('a group attacks one saved target, and each attack sees the hits before it', async (t) => {
  const { saveConstruct, actOnGroup, getConstruct } = await createFightCampaign(service)
  const mudlark = await saveConstruct({ ...CLAY_GOLEM, state: { status: 'active', FT: 9 } })
  for (const name of ['Left', 'Right']) await saveConstruct({ ...MACE_GOLEM, name, tags })
  const { event } = await expectSuccess(actOnGroup(GATE, buildAttack(mudlark, [40, 6, 80, 1])))
  // A target without FT is 10 easier to hit, and loses EN.
  t.strictSame(
    event.constructs.map(({ result }) => result?.chance),
    [76, 86, undefined],
  )
  t.hasStrict(await getConstruct(mudlark), { version: 2, state: { FT: 0, EN: 10 } })
})
