import t from 'tap'
import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import {
  buildAttack,
  buildExample,
  CLAY_GOLEM,
  createFightCampaign,
  MACE_GOLEM,
} from './support.ts'

const service = await startService(t)
const GATE = { tag: 'gate' }
const tags = ['gate']

t.test("a group's target has the total damage and its possessor's losses", async (t) => {
  const { viewer, saveConstruct, applyAction, actOnGroup, listAll } =
    await createFightCampaign(service)
  const host = await saveConstruct({ ...MACE_GOLEM, name: 'Host' })
  await expectSuccess(
    applyAction(host, { type: 'possess', adept: { WP: 18, MA: 20, PC: 14 }, spellRank: 5 }),
  )
  await saveConstruct({ ...MACE_GOLEM, name: 'Left', tags })
  await saveConstruct({ ...MACE_GOLEM, name: 'Lurker', tags, hidden: true })
  await expectSuccess(actOnGroup(GATE, buildAttack(host, [6, 1, 6, 3])))

  const { summary, constructs } = (await listAll('events', '', viewer)).at(-1)
  t.match(summary, /Host took 14 damage in total, after armour: EN 34 to 20; .+ loses 7 FT$/)
  t.hasStrict(constructs.at(-1).result, { damage: 14, absorbed: 0, possessor: { fatigueLost: 7 } })
})

t.test('every kind that can be attacked totals the hits of a group in words', async (t) => {
  const { saveConstruct, actOnGroup } = await createFightCampaign(service)
  const cases = [
    [
      'custom-construct',
      [19, 1, 19, 2],
      'taken',
      /Target took (no|\d+) damage in total(: hit points|$)/,
    ],
    [
      'flesh-golem',
      [20, 9, 20, 9],
      'damage',
      /Target took \d+ damage in total, after armour: FT 24 to 10/,
    ],
  ] as const
  for (const [kind, rolls, field, expectedSummary] of cases) {
    const target = await saveConstruct({ ...buildExample(kind), name: 'Target' })
    const ids = [
      (await saveConstruct(buildExample(kind))).id,
      (await saveConstruct(buildExample(kind))).id,
    ]
    const action = { type: 'attack', target: { construct: target.id }, modifier: 40, rolls }
    const { event } = await expectSuccess(actOnGroup({ ids }, action))
    const [first, second, total] = event.constructs.map(({ result }) => result)
    t.match(event.summary, expectedSummary)
    t.equal(total[field] + total.absorbed, first.damage + second.damage)
  }
  for (const { id, actions } of KINDS.filter((kind) => kind.actions.some(({ odds }) => odds)))
    t.type(actions.find(({ type }) => type === 'damage').combineResults, 'function', id)
})

t.test('a mixed group accepts every element, and ignores one that a kind lacks', async (t) => {
  const { saveConstruct, actOnGroup, undoEvent } = await createFightCampaign(service)
  await saveConstruct({ ...CLAY_GOLEM, tags })
  await saveConstruct({ ...buildExample('flesh-golem'), tags })
  await saveConstruct({ ...buildExample('animated-object', { hitPoints: 40 }), tags })
  await saveConstruct({ ...buildExample('custom-construct', { immunities: ['electric'] }), tags })
  async function listDamage(element?) {
    const { event } = await expectSuccess(actOnGroup(GATE, { type: 'damage', amount: 12, element }))
    await expectSuccess(undoEvent(event.seq))
    return event.constructs.map(({ result }) => result.damage ?? result.taken)
  }
  const plain = await listDamage()
  t.strictSame(plain, [10, 9, 12, 2])
  for (const element of ['sonic', 'earth', 'other']) t.strictSame(await listDamage(element), plain)
  for (const element of ['fire', 'water'])
    t.strictSame(await listDamage(element), plain.with(0, 22))
  for (const element of ['Lightning', 'electric', 'electricity'])
    t.strictSame(await listDamage(element), plain.with(3, 0))
})

t.test('`unarchive` selects the archived constructs of a tag or an owner', async (t) => {
  const { saveConstruct, applyAction, actOnGroup } = await createFightCampaign(service)
  const rusty = await saveConstruct({ tags, owner: 'Mira' })
  await saveConstruct({ name: 'Guard', tags, owner: 'Mira' })
  for (const targets of [GATE, { owner: 'Mira' }]) {
    await expectSuccess(applyAction(rusty, { type: 'archive' }))
    const { event } = await expectSuccess(actOnGroup(targets, { type: 'unarchive' }))
    t.equal(event.summary, 'Rusty returned from the archive')
  }
  t.match(await actOnGroup(GATE, { type: 'unarchive' }), {
    status: 422,
    body: { detail: /that are archived/ },
  })
})

t.test(
  "a group's rendering has reasons and notes, but only those that a viewer may see",
  async (t) => {
    const { gm, path, saveConstruct, listAll } = await createFightCampaign(service)
    const renderGroup = (targets, action) =>
      expectSuccess(
        gm.post(`${path}/actions?format=card`, { targets, action, continueOnError: true }),
      )
    const dead = { ...MACE_GOLEM, tags, state: { status: 'dead' } }
    await saveConstruct({ ...MACE_GOLEM, tags })
    await saveConstruct({ ...dead, name: 'Wreck' })
    await saveConstruct({ ...dead, name: 'Masky', masked: true })
    await saveConstruct({ ...dead, name: 'Ghost', hidden: true })
    const lurker = await saveConstruct({ ...CLAY_GOLEM, name: 'Lurker', hidden: true })

    const attack = { type: 'attack', weapon: 'mace', target: { defence: 16 }, rolls: [100, 99] }
    const [results, rejected] = (await renderGroup(GATE, attack)).sections
    const { notes } = (await listAll('events')).at(-1).constructs[0].result
    t.strictSame(results.lines, [`Rusty attacked with its mace: a fumble. ${notes}`])
    t.match(rejected.lines.join('\n'), /^Wreck: Wreck is dead.*\nMasky$/)

    const empty = await renderGroup({ ids: [lurker.id] }, { type: 'damage', amount: 1 })
    t.hasStrict(empty, { subtitle: 'Nothing visible changed', sections: [] })

    const otherSystemConstruct = await saveConstruct({ ...buildExample('custom-construct'), tags })
    const card = await renderGroup(GATE, { type: 'attack', target: { construct: lurker.id } })
    t.ok(card.sections[1].lines.includes(otherSystemConstruct.name))
    t.notMatch(JSON.stringify(card), /Lurker/)
  },
)
