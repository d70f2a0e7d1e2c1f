import { Type, type Static } from 'typebox'
import { buildField, buildLinesSections, type CardSection } from '../../card.ts'
import { checkPrerequisites } from '../../prerequisites.ts'
import { createInvalidFieldError, prefixErrorPointers } from '../../../common/domain-error.ts'
import type { Roll } from '../../roll.ts'
import { defineStrictObject, describeSchema } from '../../../common/schema.ts'
import { Duration } from '../../units/duration.ts'
import {
  Abilities,
  formatRankedAbility,
  partitionAbilities,
  possessingAdeptFields,
} from '../binder-golem/abilities.ts'
import { BinderDesign, type Design } from '../binder-golem/design.ts'
import { readDesign } from '../binder-golem/read-design.ts'
import { BinderSheet } from '../binder-golem/sheet-schema.ts'
import { computeSheet } from '../binder-golem/sheet.ts'
import { buildCastCard, formatCast } from '../casting/cast-card.ts'
import { Cast, DURATION_MULTIPLIERS, rollCast } from '../casting/cast-check.ts'
import { addSpellSeconds, multiplyDuration } from '../casting/duration.ts'
import { CrafterDesign } from '../crafting/fill-design.ts'
import { fillPossessGolem } from '../crafting/fill-rolls.ts'
import type { Ruling } from '../rulings.ts'
import { system, type DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import { possessTarget } from './possess-target.ts'
import {
  Casting,
  prepareSpell,
  buildSpellFields,
  spellResultFields,
  createSpellOdds,
  createSpellCosts,
  type PreparedSpell,
} from './spell.ts'
import { createNestedContext } from '../../system.ts'

const Input = defineStrictObject({
  design: Type.Optional(BinderDesign),
  adept: Type.Optional(
    defineStrictObject(
      possessingAdeptFields,
      "The adept's figures replace the golem's. The golem keeps each figure that is omitted.",
    ),
  ),
  ...Casting.properties,
  inRange: Type.Optional(Type.Boolean({ description: 'The golem is within range.' })),
  controlsGolem: Type.Optional(
    Type.Boolean({ description: 'The golem is active, and the adept is its master.' }),
  ),
})
type Input = Static<typeof Input>

const Result = defineStrictObject({
  ...Cast.properties,
  ...spellResultFields,
  duration: Type.Optional(Duration),
  canCast: Type.Optional(
    Type.Boolean({ description: 'False if the type of the golem prevents casting, as iron does.' }),
  ),
  abilities: Type.Optional(Abilities),
  sheet: Type.Optional(describeSchema(BinderSheet, "The golem with the adept's mind in it.")),
})
type Result = Static<typeof Result>

function getDesign({ design }: Input): BinderDesign {
  if (design) return design
  const detail = '`design` is required, unless `construct` names a saved golem of a campaign.'
  throw createInvalidFieldError('/design', detail)
}

function prepareCast(
  input: Input,
  context: DragonQuestContext,
): PreparedSpell & { design: Design; assumedPrerequisites: string[] } {
  const design = getDesign(input)
  return {
    design: prefixErrorPointers('/design', () => readDesign(design, context.tables)),
    ...prepareSpell(context.tables.spells.possessGolem, input, context),
    assumedPrerequisites: checkPrerequisites(
      { requirement: 'the golem within range', met: input.inRange, pointer: '/inRange' },
      { requirement: 'control of the golem', met: input.controlsGolem, pointer: '/controlsGolem' },
    ),
  }
}

function buildPossessionSections({ abilities, canCast }: Result): CardSection[] {
  if (!abilities) return []
  return [
    {
      title: 'While it lasts',
      lines: [
        "The adept's body is in a coma. They sense and speak through the golem, and can be put to sleep or charmed through it.",
        canCast
          ? 'Casting takes FT from both golem and adept, and backfires strike both.'
          : 'The adept cannot cast.',
        'Lasting magic, such as a curse, may follow the adept back.',
      ],
    },
    ...buildLinesSections('Usable', abilities.usable.map(formatRankedAbility)),
    ...buildLinesSections('Not usable', abilities.unusable),
  ]
}

export const possessGolem: Roll<Tables, Ruling, Input, Result> = {
  path: 'spells/possess-golem/attempts',
  id: 'possess-golem-spell',
  name: 'Possess Golem',
  description:
    'Casts Possess Golem on a `design` or, in a campaign, on a saved `construct`. If it succeeds, the response has the possessed sheet and what the adept may use.',
  system,
  schemas: { input: Input, result: Result },
  example: {
    design: { type: 'wood', height: 6, rank: 8, attunements: [{ name: 'Mending', kind: 'spell' }] },
    adept: { name: 'Mira', WP: 18, MA: 20, PC: 14, abilities: { Mending: 6, Stealth: 3 } },
    spellRank: 5,
  },

  performRoll(input, context, dice) {
    const { tables, trace } = context
    const { adept = {}, spellRank = 0 } = input
    const { design, check, spellStats, assumedPrerequisites } = prepareCast(input, context)
    const cast = { ...rollCast(check, context, dice), ...spellStats, assumedPrerequisites }
    if (!cast.succeeded) return cast

    const canCast = !tables.golemTypes[design.type]!.blocksCasting
    const abilities = partitionAbilities(
      adept.abilities ?? {},
      design.attunements ?? [],
      canCast,
      tables,
    )
    const weapons = abilities.usable.filter(({ kind }) => kind === 'weapon')
    const possessorStats = {
      ...adept,
      weaponRanks: new Map(weapons.map(({ name, rank }) => [name, rank])),
    }
    const seconds = addSpellSeconds(
      trace.startBreakdown('duration.seconds'),
      tables.spells.possessGolem,
      spellRank,
    )
    return {
      ...cast,
      duration: multiplyDuration(seconds, context, DURATION_MULTIPLIERS[cast.outcome]),
      canCast,
      abilities,
      sheet: computeSheet(design, createNestedContext(context, 'sheet'), possessorStats),
    }
  },

  getActorNamePath: () => ['adept', 'name'],
  formatSummary(input, result, actor) {
    const durationSuffix = result.duration ? `, lasting ${result.duration.text}` : ''
    const { rank, type } = getDesign(input)
    return `${input.adept?.name ?? actor} cast Possess Golem on a rank ${rank} ${type} golem: ${formatCast(result)}${durationSuffix}`
  },

  buildCard(result) {
    const durationFields = result.duration
      ? [buildField('Lasts', result.duration.text, 'duration.seconds')]
      : []
    return buildCastCard(
      'Possess Golem',
      result,
      [...buildSpellFields(result), ...durationFields],
      buildPossessionSections(result),
    )
  },

  target: possessTarget,

  crafting: {
    input: defineStrictObject({ ...Input.properties, design: Type.Optional(CrafterDesign) }),
    fillInput: fillPossessGolem,
    ...createSpellCosts(prepareCast),
  },
  odds: createSpellOdds(prepareCast),
}
