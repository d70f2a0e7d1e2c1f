import { Type, type Static } from 'typebox'
import type { Dice } from '../../dice.ts'
import { countFaces, type Chances, computeProbabilities } from '../../odds.ts'
import {
  defineEnum,
  defineStrictObject,
  defineInteger,
  defineGmField,
} from '../../../common/schema.ts'
import { citeCell, Step, type BreakdownBuilder } from '../../calculation-trace.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import type { AdeptSkills } from './adept.ts'
import { Backfire, rollBackfire } from './backfire.ts'

export const D100 = 100
export const OUTCOMES = ['triple', 'double', 'success', 'failure', 'backfire'] as const
export type CastOutcome = (typeof OUTCOMES)[number]

/** The factor applied to the magic's base duration; 0 if the cast fails. */
export const DURATION_MULTIPLIERS = { triple: 3, double: 2, success: 1, failure: 0, backfire: 0 }

export const GMModifier = defineGmField(
  defineInteger(-1000, 1000, "The GM's own change to the chance."),
)

export const CastChance = defineStrictObject({
  chance: Type.Integer({
    description: 'The highest d100 roll that succeeds. A roll of 100 always fails.',
  }),
  modifiers: Type.Array(Step, { description: 'The terms that add up to `chance`.' }),
})
export type CastChance = Static<typeof CastChance>

export const Cast = defineStrictObject({
  outcome: defineEnum(OUTCOMES),
  succeeded: Type.Boolean(),
  ...CastChance.properties,
  backfire: Type.Optional(Backfire),
})
export type Cast = Static<typeof Cast>

export interface CastCheck extends CastChance {
  /** A long preparation widens the margin between failure and backfire. */
  isPrepared?: boolean
  fatigueSpent?: number
  /** The cast fails without a roll, as Instant Golem does if `materialsInRange` is false. */
  isAutomaticFailure?: boolean
}

/** `addSpecificModifiers` adds the modifiers that are specific to one ritual or spell. */
export function computeCastChance(
  caster: { adept?: AdeptSkills; modifier?: number },
  { tables: { castCheck }, trace }: DragonQuestContext,
  addSpecificModifiers: (chance: BreakdownBuilder) => void,
): CastChance {
  const { mechanician = 0, philosopher = 0 } = caster.adept ?? {}
  const modifiers: Step[] = []
  const chance = trace.startBreakdown('chance', modifiers)
  addSpecificModifiers(chance)
  chance
    .addIfNonZero(
      philosopher > mechanician ? 'Philosopher' : 'Mechanician',
      Math.max(mechanician, philosopher) * castCheck.chancePerSkillRank,
      citeCell(castCheck, 'chancePerSkillRank'),
    )
    .addIfNonZero("GM's modifier", caster.modifier)
  return { chance: chance.total, modifiers }
}

/** The chart of §57.4, which casts and attacks share. */
export function classifyAgainstChance(
  roll: number,
  chance: number,
  chart: Tables['castCheck'],
): Exclude<CastOutcome, 'backfire'> {
  if (roll > chance) return 'failure'
  const cappedChance = Math.min(chance, chart.maxChanceForMultiples)
  if (roll <= Math.round((chart.triplePercent * cappedChance) / 100)) return 'triple'
  if (roll <= Math.max(1, Math.round((chart.doublePercent * cappedChance) / 100))) return 'double'
  return 'success'
}

function classifyRoll(
  roll: number,
  { chance, isPrepared }: CastCheck,
  { castCheck }: Tables,
): CastOutcome {
  if (roll === D100) return chance > D100 ? 'failure' : 'backfire'
  const margin = isPrepared ? castCheck.preparedBackfireMargin : castCheck.backfireMargin
  return roll > chance + margin ? 'backfire' : classifyAgainstChance(roll, chance, castCheck)
}

export function rollCast(check: CastCheck, context: DragonQuestContext, dice: Dice): Cast {
  const outcome = check.isAutomaticFailure
    ? 'failure'
    : classifyRoll(dice.roll(D100, 'cast check'), check, context.tables)
  if (DURATION_MULTIPLIERS[outcome] > 1) context.trace.citeRulings('multiple-effect')
  return {
    outcome,
    succeeded: DURATION_MULTIPLIERS[outcome] > 0,
    chance: check.chance,
    modifiers: check.modifiers,
    backfire:
      outcome === 'backfire' ? rollBackfire(check.fatigueSpent ?? 0, context, dice) : undefined,
  }
}

interface CastOdds extends CastChance {
  outcomes: Record<CastOutcome, number>
  successProbability: number
}

export function computeCastOdds(
  check: CastCheck,
  tables: Tables,
): { odds: CastOdds; chances: Chances } {
  const faceCounts = countFaces(D100, OUTCOMES, (face) =>
    check.isAutomaticFailure ? 'failure' : classifyRoll(face, check, tables),
  )
  const successes = faceCounts.triple + faceCounts.double + faceCounts.success
  return {
    chances: { successes, cases: D100 },
    odds: {
      outcomes: computeProbabilities(D100, OUTCOMES, faceCounts),
      successProbability: successes / D100,
      chance: check.chance,
      modifiers: check.modifiers,
    },
  }
}
