import t from 'tap'
import { EPHEMERAL, PUBLIC, startBotService } from './members.ts'

const { createTable } = await startBotService(t)

const IRON = { type: 'iron', height: '6', rank: 10 }

t.test("a suggestion's name selects the same construct as its value", async (t) => {
  const { gm, mira, campaign } = await createTable()
  await campaign.saveConstruct({ owner: 'Mira' })
  await campaign.saveConstruct({ owner: 'Bram' })
  await campaign.saveConstruct()
  await campaign.saveConstruct({ name: 'Rusty (old)', owner: 'Mira' })
  await campaign.saveConstruct({ name: 'Lurker', hidden: true })
  for (const { name, value } of await gm.suggest('golem sheet', 'construct')) {
    await gm.run('golem activate', { construct: value })
    const { buttons } = await gm.run('golem sheet', { construct: name })
    t.match(buttons[0], { custom_id: value }, name)
  }
  t.match(
    await mira.run('golem sheet', { construct: 'Lurker (active)' }),
    EPHEMERAL('No construct is named'),
  )
})

t.test('a suggestion for a list keeps its earlier items', async (t) => {
  const { gm, campaign } = await createTable()
  await campaign.saveConstruct()
  const suggestions = await gm.suggest('golem attack', 'situations', 'Flank,pro', {
    construct: 'Rusty',
  })
  t.strictSame(suggestions, [{ name: 'Flank, Target prone', value: 'Flank, Target prone' }])
})

t.test('a roll names the construct that it saves, and offers its buttons', async (t) => {
  const { gm } = await createTable()
  const success = await gm.run('golem ritual', { ...IRON, name: 'Rusty', dice: '41' })
  t.match(success, PUBLIC('Rusty is saved in the campaign.'))
  t.match(await gm.suggest('golem-gm undo', 'event', 'rusty'), [{ name: /^1: /, value: 1 }])
  t.match(await gm.press(success, 'Activate'), PUBLIC('activated Rusty'))
  const failure = await gm.run('golem ritual', { ...IRON, name: 'Rusty', dice: '70' })
  t.notMatch(failure.text, 'is saved')
  t.strictSame(failure.labels, [])
})

t.test('an error omits what applies only to a client of the API', async (t) => {
  const { gm, campaign } = await createTable()
  await campaign.saveConstruct({ tags: ['gate'] })
  await campaign.saveConstruct({ name: 'Tin', tags: ['gate'] })
  for (const [path, values, expected] of [
    ['golem heal', { construct: 'Rusty' }, /^That kind of construct does not have this action\.$/],
    [
      'golem-gm group heal',
      { tag: 'gate' },
      /^That kind of construct does not have this action\.$/,
    ],
    ['golem-gm group deactivate', { tag: 'gate' }, /^(?!.*Its options).*Rusty/s],
    ['golem-gm group deactivate', {}, /Its options are: tag, owner\.$/],
    ['golem crafter', { crafter: 'Vex' }, /^(?!.*token).*crafter/],
    ['golem crafter', {}, /A GM can create one/],
  ]) {
    t.match(await gm.run(path, values), EPHEMERAL(expected), `${path} ${JSON.stringify(values)}`)
  }
})
