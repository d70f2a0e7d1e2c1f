import { Type, type Static } from 'typebox'
import { buildField } from '../../card.ts'
import { computeExpectation, computeExpectedTotal, defineOddsSchema } from '../../odds.ts'
import { checkPrerequisites, AssumedPrerequisites } from '../../prerequisites.ts'
import type { Roll } from '../../roll.ts'
import { defineStrictObject } from '../../../common/schema.ts'
import { createDuration, Duration } from '../../units/duration.ts'
import { createSilver, Silver } from '../../units/money.ts'
import { getCreatorName } from '../casting/adept.ts'
import { buildCastCard, formatCast } from '../casting/cast-card.ts'
import { Cast, CastChance, computeCastOdds, OUTCOMES, rollCast } from '../casting/cast-check.ts'
import type { Ruling } from '../rulings.ts'
import { system, type DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import { Assistant, providesCraft } from './assistant.ts'
import { BinderDesign, type Design } from './design.ts'
import { binderGolem } from './kind.ts'
import { createGolem, readNewGolemDesign, attachSheet } from './new-golem.ts'
import {
  computeConstructionSeconds,
  computeMaterialCost,
  Shaping,
  computeShapingChance,
} from './shaping.ts'
import { BinderSheet } from './sheet-schema.ts'
import { detachTrace } from '../../system.ts'
import { CrafterDesign } from '../crafting/fill-design.ts'
import { fillBinderRitual } from '../crafting/fill-rolls.ts'

const Input = defineStrictObject({
  design: BinderDesign,
  ...Shaping.properties,
  assistant: Type.Optional(Assistant),
  hasMaterials: Type.Optional(Type.Boolean({ description: 'All the materials are on hand.' })),
  hasCraft: Type.Optional(
    Type.Boolean({
      description:
        'The adept, or an assistant who stays throughout, has the tools and skill to shape the body.',
    }),
  ),
})
type Input = Static<typeof Input>

const RitualCost = defineStrictObject({ cost: Silver, time: Duration })

const Result = defineStrictObject({
  ...Cast.properties,
  ...RitualCost.properties,
  assumedPrerequisites: AssumedPrerequisites,
  sheet: Type.Optional(BinderSheet),
})
type Result = Static<typeof Result>

interface PreparedRitual extends Static<typeof RitualCost> {
  design: Design
  check: CastChance
  assumedPrerequisites: string[]
}

function prepareRitual(input: Input, context: DragonQuestContext): PreparedRitual {
  const design = readNewGolemDesign(input, context.tables)
  const type = context.tables.golemTypes[design.type]!
  if (input.assistant) context.trace.citeRulings('assistant')
  if (design.bodyCost) context.trace.citeRulings('body-cost')
  return {
    design,
    check: computeShapingChance(type, design.rank, input, context),
    cost: createSilver(
      computeMaterialCost(
        context.trace.startBreakdown('cost.sp'),
        type,
        input.extraMaterialsPercent,
        design.bodyCost,
      ),
    ),
    time: createDuration(computeConstructionSeconds('time.seconds', type, design.height, context)),
    assumedPrerequisites: checkPrerequisites(
      {
        requirement: 'all the materials on hand',
        met: input.hasMaterials,
        pointer: '/hasMaterials',
      },
      {
        requirement: 'the tools and skill to shape the body',
        met: input.hasCraft ?? (providesCraft(input.assistant, type) || undefined),
        pointer: '/hasCraft',
      },
    ),
  }
}

export const binderRitual: Roll<Tables, Ruling, Input, Result> = {
  path: 'rituals/binder-golem/attempts',
  id: 'binder-golem-ritual',
  name: 'Shaping a Binder golem',
  description:
    'Performs a shaping ritual. A failure costs the same silver and time as a success. The response has `sheet` only after a success.',
  system,
  schemas: { input: Input, result: Result },
  example: {
    design: binderGolem.example,
    adept: { name: 'Mira', mechanician: 4 },
    extraMaterialsPercent: 20,
  },

  performRoll(input, context, dice) {
    const { design, check, cost, time, assumedPrerequisites } = prepareRitual(input, context)
    const cast = { ...rollCast(check, context, dice), cost, time, assumedPrerequisites }
    return attachSheet(cast, design, context)
  },

  getActorNamePath: () => ['adept', 'name'],
  formatSummary(input, result, actor) {
    const { rank, type } = input.design
    const formattedCost = `${result.cost.text} and ${result.time.text}`
    const assistantSuffix = input.assistant ? ` with ${input.assistant.name ?? 'an assistant'}` : ''
    return `${getCreatorName(input, actor)} spent ${formattedCost} shaping a rank ${rank} ${type} golem${assistantSuffix}: ${formatCast(result)}`
  },

  buildCard: (result) =>
    buildCastCard('Shaping ritual', result, [
      buildField('Cost', result.cost.text, 'cost.sp'),
      buildField('Time', result.time.text, 'time.seconds'),
    ]),

  odds: {
    schema: defineOddsSchema(
      OUTCOMES,
      { cost: Silver },
      { ...CastChance.properties, ...RitualCost.properties },
    ),
    calculate(input, context) {
      const { check, cost, time } = prepareRitual(input, context)
      const { odds, chances } = computeCastOdds(check, context.tables)
      const expected = computeExpectation(chances, time.seconds, () => ({
        cost: createSilver(computeExpectedTotal(cost.sp, chances)),
      }))
      return { ...odds, cost, time, expected }
    },
  },

  crafting: {
    input: defineStrictObject({ ...Input.properties, design: CrafterDesign }),
    fillInput: fillBinderRitual,
    getPrice: (input, context) => ({ silver: prepareRitual(input, detachTrace(context)).cost.sp }),
    project: {
      getSeconds: (input, context) => prepareRitual(input, detachTrace(context)).time.seconds,
      isSuccess: ({ succeeded }) => succeeded,
    },
  },

  creates: {
    kind: binderGolem,
    buildConstruct: (input, cast, tables, actor) =>
      createGolem(readNewGolemDesign(input, tables), getCreatorName(input, actor), cast, tables),
  },
}
