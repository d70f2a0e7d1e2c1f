import { Type, type Static } from 'typebox'
import { buildField, type CardField } from '../../card.ts'
import { computeExpectation, computeExpectedTotal, defineOddsSchema } from '../../odds.ts'
import { AssumedPrerequisites } from '../../prerequisites.ts'
import { defineEnum, defineStrictObject, describeSchema } from '../../../common/schema.ts'
import {
  createDuration,
  Duration,
  DurationInput,
  HOUR,
  PULSE,
  readDuration,
} from '../../units/duration.ts'
import { citeCell } from '../../calculation-trace.ts'
import { SpellRank, type Adept } from '../casting/adept.ts'
import {
  computeCastChance,
  CastChance,
  GMModifier,
  OUTCOMES,
  type CastCheck,
  type Cast,
  computeCastOdds,
} from '../casting/cast-check.ts'
import { computeExperienceToNextRank, ExperienceToNextRank } from '../experience.ts'
import type { Cost, Crafting } from '../../crafter.ts'
import type { Roll } from '../../roll.ts'
import type { Ruling } from '../rulings.ts'
import type { DragonQuestContext } from '../system.ts'
import { MANA_LEVELS, type Spell, type Tables } from '../tables/schema.ts'
import { detachTrace } from '../../system.ts'

/** The input fields shared by all spells. */
export const Casting = defineStrictObject({
  spellRank: SpellRank,
  preparation: Type.Optional(
    describeSchema(
      DurationInput,
      'A minute or more makes a backfire less likely, and each full hour, up to 10, adds 4 to the chance.',
    ),
  ),
  mana: Type.Optional(defineEnum(MANA_LEVELS, 'Sets the cost in FT; `normal` by default.')),
  modifier: GMModifier,
})
type Casting = Static<typeof Casting> & { adept?: Adept }

/** The result fields that do not depend on the cast's outcome. */
const SpellStats = defineStrictObject({
  fatigueCost: Type.Integer({ minimum: 0 }),
  time: Duration,
  rangeFeet: Type.Integer({ minimum: 0 }),
  experienceToNextRank: ExperienceToNextRank,
})
type SpellStats = Static<typeof SpellStats>

export const spellResultFields = {
  ...SpellStats.properties,
  assumedPrerequisites: AssumedPrerequisites,
}

export interface PreparedSpell {
  check: CastCheck
  spellStats: SpellStats
}

type PrepareCast<Input> = (input: Input, context: DragonQuestContext) => PreparedSpell

export function prepareSpell(
  spell: Spell,
  casting: Casting,
  context: DragonQuestContext,
): PreparedSpell {
  const { trace, tables } = context
  const { spells } = tables
  const { spellRank = 0, mana = 'normal', adept } = casting
  const preparationSeconds = readDuration(casting.preparation ?? 0, '/preparation')
  const hours = Math.min(Math.floor(preparationSeconds / HOUR), spells.maxPreparedHours)
  trace.citeRulings('casting-time')

  const chance = computeCastChance(casting, context, (breakdown) =>
    breakdown
      .add('Base chance', spell.baseChance, citeCell(spell, 'baseChance'))
      .addIfNonZero(
        'Spell rank',
        spells.chancePerRank * spellRank,
        citeCell(spells, 'chancePerRank'),
      )
      .addIfNonZero(
        'Magical Aptitude',
        (adept?.MA ?? spells.neutralMA) - spells.neutralMA,
        citeCell(spells, 'neutralMA'),
      )
      .addIfNonZero(
        `Preparation (at most ${spells.maxPreparedHours} hours count)`,
        spells.chancePerPreparedHour * hours,
        citeCell(spells, 'chancePerPreparedHour'),
        citeCell(spells, 'maxPreparedHours'),
      ),
  )
  const fatigueCost = trace
    .startBreakdown('fatigueCost')
    .add(`In ${mana} mana`, spells.fatigueCost[mana], citeCell(spells.fatigueCost, mana)).total
  const seconds = trace
    .startBreakdown('time.seconds')
    .add('Preparation', preparationSeconds)
    .clampToMinimum('At least a pulse', PULSE)
  const range = trace
    .startBreakdown('rangeFeet')
    .add('Base range', spell.rangeFeet, citeCell(spell, 'rangeFeet'))
    .addIfNonZero(
      'Spell rank',
      spell.rangeFeetPerRank * spellRank,
      citeCell(spell, 'rangeFeetPerRank'),
    )

  return {
    check: {
      ...chance,
      isPrepared: preparationSeconds >= tables.castCheck.preparedSeconds,
      fatigueSpent: fatigueCost,
    },
    spellStats: {
      fatigueCost,
      time: createDuration(seconds.total),
      rangeFeet: range.total,
      experienceToNextRank: computeExperienceToNextRank(spell, spellRank, trace),
    },
  }
}

const SpellOdds = defineOddsSchema(
  OUTCOMES,
  { fatigueCost: Type.Integer({ description: 'It excludes the FT that backfires drain.' }) },
  { ...CastChance.properties, ...SpellStats.properties },
)

/** Returns the `odds` of a spell's roll. */
export function createSpellOdds<Input>(
  prepareCast: PrepareCast<Input>,
): Roll<Tables, Ruling, Input>['odds'] {
  return {
    schema: SpellOdds,
    calculate(input, context) {
      const { check, spellStats } = prepareCast(input, context)
      const { odds, chances } = computeCastOdds(check, context.tables)
      const expected = computeExpectation(chances, spellStats.time.seconds, () => ({
        fatigueCost: computeExpectedTotal(spellStats.fatigueCost, chances),
      }))
      return Object.assign(odds, spellStats, { expected })
    },
  }
}

/** Returns the part of a spell's `crafting` that charges FT. */
export function createSpellCosts<Input>(
  prepareCast: PrepareCast<Input>,
): Pick<Crafting<DragonQuestContext, Input, Cast>, 'getPrice' | 'getLoss'> {
  return {
    getPrice: (input, context) => ({
      FT: prepareCast(input, detachTrace(context)).spellStats.fatigueCost,
    }),
    getLoss: (_input, { backfire }): Cost =>
      backfire?.extraFatigue ? { FT: backfire.extraFatigue } : {},
  }
}

export function buildSpellFields({ fatigueCost, time, rangeFeet }: SpellStats): CardField[] {
  return [
    buildField('Cost', `${fatigueCost} FT`, 'fatigueCost'),
    buildField('Time', time.text, 'time.seconds'),
    buildField('Range', `${rangeFeet} ft`, 'rangeFeet'),
  ]
}
