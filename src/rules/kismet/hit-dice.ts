import { prependArticle } from '../../common/format.ts'
import { createValidationError, formatParameterName } from '../../common/domain-error.ts'
import { parseNumber } from '../units/quantity.ts'
import { MAX_HIT_DICE, type Size } from './tables-schema.ts'

const FRACTIONS = [1 / 8, 1 / 4, 1 / 2]

export function formatHitDice(hitDice: number): string {
  return hitDice < 1 ? `1/${1 / hitDice}` : String(hitDice)
}

export function assertValidHitDice(
  hitDice: number,
  pointer: string,
  input: number | string = hitDice,
): void {
  if (FRACTIONS.includes(hitDice) || (Number.isInteger(hitDice) && hitDice > 0)) return
  throw createValidationError(
    'invalid-hit-dice',
    pointer,
    `${formatParameterName(pointer)} (${JSON.stringify(input)}) must be 1/8, 1/4, 1/2 or a positive integer.`,
  )
}

export function getHitDiceRange(size: Size): { min: number; max: number } {
  return { min: size.minHitDice ?? FRACTIONS[0]!, max: size.maxHitDice ?? MAX_HIT_DICE }
}

/** One hit die, clamped to the range of `size`. */
export function getDefaultHitDice(size: Size): number {
  const { min, max } = getHitDiceRange(size)
  return Math.min(Math.max(1, min), max)
}

/** Every number of hit dice that `size` allows, in ascending order. */
export function listHitDice(size: Size): number[] {
  const { min, max } = getHitDiceRange(size)
  const integers = Array.from({ length: Math.floor(max) }, (_value, index) => index + 1)
  return [...FRACTIONS, ...integers].filter((hitDice) => hitDice >= min && hitDice <= max)
}

export function parseHitDice(input: number | string): number {
  const hitDice = typeof input === 'number' ? input : (parseNumber(input) ?? NaN)
  assertValidHitDice(hitDice, '/hitDice', input)
  return hitDice
}

export function readHitDice(input: number | string, sizeId: string, size: Size): number {
  const hitDice = parseHitDice(input)
  const { min, max } = getHitDiceRange(size)
  if (hitDice >= min && hitDice <= max) return hitDice
  throw createValidationError(
    'hit-dice-out-of-range',
    '/hitDice',
    `\`hitDice\` (${formatHitDice(hitDice)}) must be from ${formatHitDice(min)} to ${formatHitDice(max)} ` +
      `for ${prependArticle(sizeId)} construct. Change \`hitDice\` or \`size\`.`,
  )
}
