import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

t.test('a tag is trimmed, stored once, and found in any spelling', async (t) => {
  const { gm, saveConstruct, getConstructPath, listAll } = await service.createCampaign()
  const tags = ['Night Watch', 'dock ', 'Gate', 'gate', 'King’s', 'かぎ', 'かき']
  const golem = await saveConstruct({ tags })
  t.same(golem.tags, ['Night Watch', 'dock', 'Gate', 'King’s', 'かぎ', 'かき'])
  const countMatches = async (tag) =>
    (await listAll('constructs', `tag=${encodeURIComponent(tag)}`)).length
  for (const tag of ['night watch', 'NIGHT\u00a0 WATCH', ' dock', 'GATE', "king's"])
    t.equal(await countMatches(tag), 1, tag)
  t.equal(await countMatches('night'), 0)

  const patchTags = async (value) =>
    (await expectSuccess(gm.patch(getConstructPath(golem), { tags: value }))).tags
  t.same(await patchTags(['Wall ', 'WALL']), ['Wall'])
  t.same([await countMatches('wall'), await countMatches('gate')], [1, 0])
  t.same(await patchTags(null), [])
  t.same((await saveConstruct({ tags: null })).tags, [])
})

t.test('a search ignores case, accents and typographic punctuation', async (t) => {
  const { saveConstruct, listAll } = await service.createCampaign()
  const searchesByName = {
    Straße: ['STRASSE', 'ẞ'],
    "O'Brien": ['o’b', 'O`B', 'o´b'],
    'Søren – the “Tall”': ['soren - the "tall"'],
    Οδυσσέας: ['ΟΔΥΣ', 'σσεασ'],
    İlyas: ['ily'],
    'Ｗｉｄｅ  ﬁre': ['wide fire'],
  }
  for (const name of Object.keys(searchesByName)) await saveConstruct({ name })
  for (const [name, searches] of Object.entries(searchesByName)) {
    for (const search of searches) {
      const matches = await listAll('constructs', `q=${encodeURIComponent(search)}`)
      t.same(
        matches.map((match) => match.name),
        [name],
        search,
      )
    }
  }
})

t.test('a die may be given as its printed digits', async (t) => {
  const rollRitual = async (...rolls) =>
    (
      await service.anonymous.post('/v1/rituals/binder-golem/attempts', {
        design: IRON_GOLEM.design,
        rolls,
      })
    ).body
  t.has(await rollRitual('00', '05'), { outcome: 'backfire', dice: [{ value: 100 }, { value: 5 }] })
  t.has(await rollRitual('41', '00', '0'), { outcome: 'success', unusedRolls: [100, 10] })
  t.has(await rollRitual('0'), { code: 'impossible-roll' }, 'a single zero is the face of a d10')
  t.match(await rollRitual('d6'), { status: 422, detail: /such as 7/ })

  const { saveConstruct, applyAction } = await service.createCampaign()
  const golem = await saveConstruct({ design: { type: 'wood', height: 6, rank: 10 } })
  const exposeGolem = (face) =>
    applyAction(golem, { type: 'expose', hazard: 'fire', seconds: 60, rolls: [face] })
  t.has((await exposeGolem('00')).body, { code: 'impossible-roll' })
  t.has((await expectSuccess(exposeGolem('0'))).event.dice[0], { sides: 10, value: 10 })
})
