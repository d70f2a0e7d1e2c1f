import { Type, type Static } from 'typebox'
import { createValidationError } from '../../common/domain-error.ts'
import { defineStrictObject, setSchemaTitle, defineInteger } from '../../common/schema.ts'
import { HOUR } from '../units/duration.ts'
import { citeCell, type CalculationTrace } from '../calculation-trace.ts'
import type { Hit } from './rolled-hit.ts'
import type { Ruling } from './rulings.ts'
import type { DragonQuestContext } from './system.ts'

const MIN_EN = -2_000_000

export const CurrentFT = defineInteger(0, 1000, 'Fatigue left.')
export const CurrentEN = defineInteger(MIN_EN, 1000, 'Endurance left.')
export const SecondsSinceRecovery = defineInteger(
  0,
  HOUR - 1,
  'The time that counts towards its next hourly recovery of FT.',
)

export interface Vitals {
  FT: number
  EN: number
}

export const Toughness = setSchemaTitle(
  'GolemToughness',
  defineStrictObject({
    knockOutOver: Type.Number({ description: 'While it has FT, one hit over this knocks it out.' }),
    killOver: Type.Number({ description: 'While it has FT, one hit over this kills it.' }),
    deathBelowEN: Type.Number(),
    FTRecoveredPerHour: Type.Integer(),
  }),
)
export type Toughness = Static<typeof Toughness>

export function computeToughness(
  { FT, EN }: Vitals,
  { tables: { damage }, trace }: DragonQuestContext,
): Toughness {
  const computeThreshold = (path: string, multiplierKey: 'knockOutEN' | 'killEN'): number =>
    trace
      .startBreakdown(path)
      .add('Full FT', FT)
      .add('From full EN', damage[multiplierKey] * EN, citeCell(damage, multiplierKey)).total
  return {
    knockOutOver: computeThreshold('toughness.knockOutOver', 'knockOutEN'),
    killOver: computeThreshold('toughness.killOver', 'killEN'),
    deathBelowEN: trace
      .startBreakdown('toughness.deathBelowEN')
      .add('From full EN', -damage.deathEN * EN, citeCell(damage, 'deathEN')).total,
    FTRecoveredPerHour: damage.FTRecoveredPerHour,
  }
}

/** The highest EN at which the golem is dead. */
export function getLethalEN({ deathBelowEN }: Toughness): number {
  return Math.ceil(deathBelowEN) - 1
}

export function subtractArmour(damage: number, NA: number, { track, magical }: Hit): number {
  return track === 'endurance' || magical ? damage : Math.max(0, damage - NA)
}

/** The vitals after one hit. Armour must already be subtracted from `damage`. */
export function applyHit(
  { FT, EN }: Vitals,
  toughness: Toughness,
  damage: number,
  track: Hit['track'],
  trace: CalculationTrace<Ruling>,
): { vitals: Vitals; unspilled: number } {
  if (track === 'endurance' || FT === 0) return { vitals: { FT, EN: EN - damage }, unspilled: 0 }
  if (damage > toughness.killOver) {
    trace.citeRulings('killing-blow')
    return { vitals: { FT: 0, EN: getLethalEN(toughness) }, unspilled: 0 }
  }
  if (damage > toughness.knockOutOver)
    return { vitals: { FT: 0, EN: Math.min(EN, -1) }, unspilled: 0 }
  return { vitals: { FT: Math.max(0, FT - damage), EN }, unspilled: Math.max(0, damage - FT) }
}

export const Unspilled = Type.Optional(
  Type.Number({
    description:
      'The part of an ordinary hit that exceeded the FT left. It is not subtracted from EN.',
  }),
)

export function formatUnspilled(unspilled: number): string | undefined {
  if (unspilled === 0) return undefined
  return `the ${unspilled} beyond its FT did not spill into EN`
}

export function recoverFT(
  current: { FT: number; secondsSinceRecovery: number },
  fullFT: number,
  { FTRecoveredPerHour }: Toughness,
  seconds: number,
): typeof current {
  const elapsedSeconds = current.secondsSinceRecovery + seconds
  return {
    FT: Math.min(fullFT, current.FT + Math.floor(elapsedSeconds / HOUR) * FTRecoveredPerHour),
    secondsSinceRecovery: elapsedSeconds % HOUR,
  }
}

/** Preserves the FT and EN lost when the maximums change from `from` to `to`. */
export function preserveDamage(current: Vitals, from: Vitals, to: Vitals): Vitals {
  return {
    FT: Math.max(0, to.FT - (from.FT - current.FT)),
    EN: Math.max(MIN_EN, to.EN - (from.EN - current.EN)),
  }
}

export function assertAtMostFull(
  key: string,
  value: number | null | undefined,
  full: number,
): void {
  if ((value ?? 0) <= full) return
  throw createValidationError(
    'out-of-bounds',
    `/${key}`,
    `\`${key}\` (${value}) must not exceed the golem's full ${key} (${full}).`,
  )
}

export function formatTotalDamage(damage: number): string {
  return `took ${damage} damage in total, after armour`
}

/** Example: `FT 29 to 25`. */
export function formatVitalsChange(before: Vitals, after: Vitals): string {
  const changes = (['FT', 'EN'] as const)
    .filter((key) => before[key] !== after[key])
    .map((key) => `${key} ${before[key]} to ${after[key]}`)
  return changes.join(', ') || 'no change'
}
