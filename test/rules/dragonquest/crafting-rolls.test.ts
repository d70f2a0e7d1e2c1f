import t from 'tap'
import { planner } from '../../../src/rules/dragonquest/binder-golem/planner.ts'
import { binderRitual } from '../../../src/rules/dragonquest/binder-golem/ritual.ts'
import { fleshRitual } from '../../../src/rules/dragonquest/flesh-golem/ritual.ts'
import { instantGolem } from '../../../src/rules/dragonquest/spells/instant-golem.ts'
import { possessGolem } from '../../../src/rules/dragonquest/spells/possess-golem.ts'
import { DAY, WEEK } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createFixedDice } from '../../support/rules.ts'
import { createCrafter, prepareRoll, rollAsCrafter, YSOLDE } from './crafter-fixtures.ts'
import { FLESH } from './fixtures.ts'

const design = { type: 'Wooden', height: 5 }
const ysolde = createCrafter()
const woodcarver = createCrafter({
  ...YSOLDE,
  skills: { carving: 4, herbalist: 2, mechanician: 3 },
  languages: { Elvish: 7, Common: 9 },
})

t.test('a Binder ritual takes the rank, and costs silver and days', async (t) => {
  t.match(prepareRoll(binderRitual, ysolde, { design }), {
    input: { design: { rank: 6 }, adept: { name: 'Ysolde', MA: 18 } },
    price: { silver: 100 },
    seconds: 10 * DAY,
  })
  const request = { design: { ...design, rank: 2, bodyCost: 30 }, extraMaterialsPercent: 20 }
  t.match(prepareRoll(binderRitual, ysolde, request), {
    input: { design: { rank: 2 } },
    price: { silver: 150 },
  })
})

t.test('skills and languages fill the design, and an assistant may be better', async (t) => {
  t.match(prepareRoll(binderRitual, woodcarver, { design: { ...design, disguise: {} } }).input, {
    design: { craftRank: 4, disguise: { herbalist: 2 }, creatorLanguage: 'Common' },
    adept: { mechanician: 3 },
    hasCraft: true,
  })
  const { result } = rollAsCrafter(
    binderRitual,
    woodcarver,
    { design, assistant: { rank: 8 } },
    [20],
  )
  t.equal(result.sheet.stats.PB, 10 + 3 * 4)
})

t.test('a figure that the crafter lacks is rejected', async (t) => {
  for (const [request, pointer, detail] of [
    [{ design: { ...design, rank: 7 } }, '/design/rank', /\(7\).*\(6\)/],
    [{ design: { type: 'iron', height: 6, rank: 0 } }, '/design/rank', /no entry for iron/],
    [{ design, adept: { MA: 25 } }, '/adept/MA', /\(25\).*\(18\)/],
    [{ design, adept: { philosopher: 9 } }, '/adept/philosopher', /\(9\).*\(0\)/],
    [{ design: { ...design, craftRank: 5 } }, '/design/craftRank', /\(5\).*\(4\)/],
    [{ design: { ...design, disguise: { herbalist: 3 } } }, '/design/disguise/herbalist', /\(2\)/],
    [{ design: { ...design, creatorLanguage: 'elvish' } }, '/design/creatorLanguage', /rank 8/],
  ] as const) {
    const error = captureDomainError(() => prepareRoll(binderRitual, woodcarver, request))
    t.match(error, { reason: 'invalid', detail, pointer })
  }
  t.match(
    captureDomainError(() => prepareRoll(possessGolem, ysolde, { design })).detail,
    /possess-golem/,
  )
})

t.test('a figure that is not tracked stays as typed', async (t) => {
  const request = { design: { ...design, rank: 20, craftRank: 9 }, adept: { philosopher: 9 } }
  t.strictSame(prepareRoll(binderRitual, createCrafter({}), request).input, {
    ...request,
    adept: { philosopher: 9, name: 'Ysolde' },
  })
})

t.test('a backfire drains FT: 20 to 12', async (t) => {
  const { result, price, loss } = rollAsCrafter(instantGolem, ysolde, { design }, [90, 17])
  t.equal(result.chance, 45)
  t.strictSame([price, loss], [{ FT: 2 }, { FT: 6 }])
  t.equal(result.backfire.unpaidFatigue, undefined)
})

t.test('an unpayable drain forces a roll for each unpaid point', async (t) => {
  const rollWithFT = (FT, faces) =>
    rollAsCrafter(instantGolem, createCrafter(YSOLDE, { FT }), { design }, faces)
  const { result, loss } = rollWithFT(5, [90, 17, 1, 10, 25])
  t.strictSame(loss, { FT: 3 })
  t.same(
    result.backfire.effects.map(({ roll }) => roll),
    [17, 1, 10, 25],
  )
  t.match(result.backfire, { unpaidFatigue: 3, damage: 2 * (1 + 2 + 5) })
  t.equal(rollWithFT(8, [90, 17]).result.backfire.effects.length, 1, 'exactly enough FT')
  const untracked = rollAsCrafter(
    instantGolem,
    createCrafter({ ...YSOLDE, FT: undefined }),
    { design },
    [90, 17],
  )
  t.equal(untracked.result.backfire.effects.length, 1, 'FT that is not tracked')
})

t.test('a spell costs FT by mana, also when it is stored', async (t) => {
  const request = { design, mana: 'low', storage: 'warded' }
  t.strictSame(prepareRoll(instantGolem, ysolde, request).price, { FT: 4 })
})

t.test("Possess Golem takes the crafter's abilities, and a golem of any rank", async (t) => {
  const crafter = createCrafter({
    ranks: { 'possess-golem': 5 },
    abilities: { Mending: 6 },
    languages: { Common: 9 },
  })
  const request = { design: { ...design, rank: 12 } }
  t.match(prepareRoll(possessGolem, crafter, request), {
    input: { spellRank: 5, design: { rank: 12 }, adept: { abilities: { Mending: 6, Common: 9 } } },
    price: { FT: 2 },
  })
  for (const abilities of [{ mending: 7 }, { Stealth: 1 }])
    t.equal(
      captureDomainError(() =>
        prepareRoll(possessGolem, crafter, { ...request, adept: { abilities } }),
      ).reason,
      'invalid',
    )
})

t.test('the flesh ritual is rolled week by week, with the result of a single roll', async (t) => {
  const crafter = createCrafter({ ranks: { flesh: 5 }, skills: { undertaker: 6 } })
  const faces = Array.from({ length: 24 }, (_, index) => (index === 2 || index === 23 ? 1 : 50))
  const request = { design: { donors: FLESH.donors } }
  const { input, context, price, seconds, result } = rollAsCrafter(
    fleshRitual,
    crafter,
    request,
    faces,
  )
  t.strictSame([price, seconds], [{ silver: 20_000 - 5 * 900 }, WEEK])
  t.match(input.assistant, { name: 'Ysolde', skill: 'undertaker', rank: 6 })

  const stages = []
  for (const face of faces)
    stages.push(
      fleshRitual.crafting.project.rollStage(
        input,
        stages.at(-1)?.progress,
        context,
        createFixedDice(face),
      ),
    )
  t.match(stages[1], { summary: 'week 2 of 24: no accident', seconds: WEEK })
  t.equal(stages[2].summary, 'week 3 of 24: an accident')
  t.strictSame(stages[23], { result })
  t.same(result.accidentWeeks, [3, 24])
})

t.test("a plan takes the crafter's ranks, skills and silver", async (t) => {
  const crafter = { ...woodcarver, state: { silver: 2500 } }
  const { input, context } = prepareRoll(planner, crafter, {})
  t.strictSame(input, { ranks: { wood: 6 }, silver: 2500, adept: { mechanician: 3 } })
  t.match(planner.calculate(input, context).items[0].design, {
    type: 'wood',
    rank: 6,
    craftRank: 4,
  })
  t.equal(prepareRoll(planner, crafter, { silver: 500 }).input.silver, 500)
  for (const request of [{ silver: 2501 }, { ranks: { wood: 7 } }, { ranks: { iron: 1 } }])
    t.equal(captureDomainError(() => prepareRoll(planner, crafter, request)).reason, 'invalid')
  const necromancer = createCrafter({ ranks: { flesh: 5 } })
  t.match(
    captureDomainError(() => prepareRoll(planner, necromancer, {})).detail,
    /no Binder ritual/,
  )
})
