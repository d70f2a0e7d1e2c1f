import { Type, type Static } from 'typebox'
import { normalizePersonName } from '../../../common/names.ts'
import { createValidationError, prefixErrorPointers } from '../../../common/domain-error.ts'
import type { Roll } from '../../roll.ts'
import { defineStrictObject, defineText } from '../../../common/schema.ts'
import { BinderDesign, Instinct, Storage, type Design } from '../binder-golem/design.ts'
import { binderGolem } from '../binder-golem/kind.ts'
import { createGolem, readNewGolemDesign, attachSheet } from '../binder-golem/new-golem.ts'
import { assertInstantRank, assertValidInstinct } from '../binder-golem/read-design.ts'
import { BinderSheet } from '../binder-golem/sheet-schema.ts'
import { Adept, getCreatorName } from '../casting/adept.ts'
import { buildCastCard, formatCast } from '../casting/cast-card.ts'
import { Cast, rollCast } from '../casting/cast-check.ts'
import { CrafterDesign } from '../crafting/fill-design.ts'
import { fillInstantGolem } from '../crafting/fill-rolls.ts'
import type { Ruling } from '../rulings.ts'
import { system, type DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import {
  Casting,
  prepareSpell,
  buildSpellFields,
  spellResultFields,
  createSpellOdds,
  createSpellCosts,
  type PreparedSpell,
} from './spell.ts'

const Input = defineStrictObject({
  design: BinderDesign,
  adept: Type.Optional(Adept),
  ...Casting.properties,
  storage: Type.Optional(Storage),
  triggerer: Type.Optional(
    defineText(
      'The person who triggers an investment immediately, and becomes the master. If it is omitted, the golem is saved with the status `stored`.',
    ),
  ),
  instinct: Type.Optional(Instinct),
  materialsInRange: Type.Optional(
    Type.Boolean({
      description: 'Without enough material in range, the spell fails with no roll.',
    }),
  ),
})
type Input = Static<typeof Input>

const Result = defineStrictObject({
  ...Cast.properties,
  ...spellResultFields,
  sheet: Type.Optional(BinderSheet),
})
type Result = Static<typeof Result>

function readInstantDesign(input: Input, tables: Tables): Design {
  const { spellRank = 0, storage, instinct, triggerer } = input
  const design = readNewGolemDesign(input, tables)
  prefixErrorPointers('/design', () => assertInstantRank(design.rank, tables))
  assertValidInstinct(input, '/instinct')
  if (triggerer !== undefined && storage !== 'invested') {
    const detail = `\`triggerer\` requires \`storage\` to be "invested", not "${storage ?? 'cast'}". Change \`storage\`, or omit \`triggerer\`.`
    throw createValidationError('triggerer-needs-investment', '/triggerer', detail)
  }
  const master = storage === 'invested' && triggerer && normalizePersonName(triggerer)
  design.instant = {
    spellRank,
    ...(storage && { storage }),
    ...(master && { master }),
    ...(instinct && { instinct }),
  }
  return design
}

function prepareCast(
  input: Input,
  context: DragonQuestContext,
): PreparedSpell & { design: Design } {
  const design = readInstantDesign(input, context.tables)
  const { check, spellStats } = prepareSpell(context.tables.spells.instantGolem, input, context)
  if ((input.storage ?? 'cast') !== 'cast') context.trace.citeRulings('stored-spells')
  return {
    design,
    spellStats,
    check: { ...check, isAutomaticFailure: input.materialsInRange === false },
  }
}

export const instantGolem: Roll<Tables, Ruling, Input, Result> = {
  path: 'spells/instant-golem/attempts',
  id: 'instant-golem-spell',
  name: 'Instant Golem',
  description:
    "Casts Instant Golem, directly or into an investment or ward, which the action `trigger` releases. The design's `rank` is the adept's rank in that type's ritual, and must be above 0.",
  system,
  schemas: { input: Input, result: Result },
  example: {
    design: { type: 'clay', height: 6, rank: 4 },
    adept: { name: 'Mira', MA: 20 },
    spellRank: 8,
  },

  performRoll(input, context, dice) {
    const { design, check, spellStats } = prepareCast(input, context)
    const cast = rollCast(check, context, dice)
    const assumedPrerequisites =
      input.materialsInRange === undefined ? ['enough material within range'] : []
    return attachSheet({ ...cast, ...spellStats, assumedPrerequisites }, design, context)
  },

  getActorNamePath: ({ storage }) => (storage === 'invested' ? ['triggerer'] : ['adept', 'name']),
  formatSummary(input, result, actor) {
    const subjectAndVerb =
      input.triggerer === undefined
        ? `${getCreatorName(input, actor)} ${input.storage === 'invested' ? 'invested' : 'cast'}`
        : `${input.triggerer} triggered`
    const outcome =
      input.materialsInRange === false ? 'it failed for want of material' : formatCast(result)
    const durationSuffix = result.sheet ? `, lasting ${result.sheet.activeDuration.text}` : ''
    return `${subjectAndVerb} Instant Golem (${input.design.type}): ${outcome}${durationSuffix}`
  },

  buildCard: (result) => buildCastCard('Instant Golem', result, buildSpellFields(result)),

  crafting: {
    input: defineStrictObject({ ...Input.properties, design: CrafterDesign }),
    fillInput: fillInstantGolem,
    ...createSpellCosts(prepareCast),
  },
  odds: createSpellOdds(prepareCast),

  creates: {
    kind: binderGolem,
    buildConstruct: (input, cast, tables, actor) =>
      createGolem(readInstantDesign(input, tables), getCreatorName(input, actor), cast, tables),
  },
}
