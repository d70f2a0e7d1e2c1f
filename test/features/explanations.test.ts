/** The text and fields that let a client explain a roll, a weapon and an empty plan. */
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const postCalculation = (path, body) => expectSuccess(service.anonymous.post(`/v1/${path}`, body))
const { kinds } = await expectSuccess(service.anonymous.get('/v1/rules'))
const getExample = (kindId) => kinds.find(({ id }) => id === kindId).example
const { design } = IRON_GOLEM

t.test("`includeCard` adds the roll's card, and a backfire is in the summary", async (t) => {
  const campaign = await service.createCampaign()
  const path = '/v1/spells/instant-golem/attempts?includeCard=true'
  const result = await expectSuccess(campaign.gm.post(path, { design, rolls: [90, 17] }))
  t.match(result.summary, /a backfire at \d+%\. The adept is drained.*\. Extra FT lost: 6$/)
  t.match(result.card, { title: 'Instant Golem', subtitle: result.summary })
  t.equal((await campaign.listAll('events')).at(-1).summary, result.summary)
})

t.test("a roll's card has a sheet only if the object came to life", async (t) => {
  const request = { design: getExample('animated-object'), baseChance: 60 }
  const rollCard = (rolls) =>
    postCalculation('animations/attempts?format=markdown', { ...request, rolls })
  t.notMatch(await rollCard([90, 3]), 'Runs for')
  t.match(await rollCard([90, 6]), 'Runs for')
})

t.test("the flesh ritual's odds card names accidents, not success", async (t) => {
  const card = await postCalculation('rituals/flesh-golem/odds?format=card', {
    design: getExample('flesh-golem'),
  })
  t.match(card.fields, [
    { name: 'No accident', value: '78.57%' },
    { name: 'At least one accident', value: '21.43%' },
  ])
})

t.test("each of a weapon's numbers names its breakdown", async (t) => {
  const armedDesign = {
    ...design,
    weapons: [{ name: 'mace', builtIn: true }],
    attunements: [{ name: 'mace', kind: 'weapon' }],
  }
  const { sections } = await postCalculation('stats/binder-golem?format=card', armedDesign)
  const { breakdown } = await postCalculation('stats/binder-golem?explain=true', armedDesign)
  const { title, fields } = sections[0].groups[1]
  const sumSteps = ({ figure }) => breakdown[figure].reduce((sum, { value }) => sum + value, 0)
  t.equal(title, 'Mace (built in)')
  t.same(fields.slice(0, 4).map(sumSteps), [5, 92, 5, 38])
})

t.test('an empty plan has the limit that excludes every design as its `reason`', async (t) => {
  const ranks = { iron: 6 }
  for (const [kindId, request, reason] of [
    ['binder-golem', { ranks, silver: 500 }, /^500 sp is too little.* costs 2,273 sp/],
    ['binder-golem', { ranks, days: 1 }, /^There are too few days/],
    ['binder-golem', { ranks, minimum: { NA: 9 } }, /NA 9 at these ranks\. The highest is 8\./],
    ['custom-construct', { gold: 29, sizes: ['medium'], materials: ['iron'] }, /costs 30 gp/],
    ['custom-construct', { materials: ['iron'], minimum: { hardness: 11 } }, /hardness is 10/],
  ])
    t.match(await postCalculation(`plans/${kindId}`, request), { total: 0, reason })
  t.equal((await postCalculation('plans/binder-golem', { ranks })).reason, undefined)
})
