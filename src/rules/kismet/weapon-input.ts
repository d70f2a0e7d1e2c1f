import { createValidationError } from '../../common/domain-error.ts'
import { findName } from '../../common/names.ts'
import { formatDice, parseDice, type DiceExpression } from '../dice-notation.ts'
import { MAX_WEAPON_DAMAGE } from './energy.ts'
import type { Attack, Weapon } from './weapon-schemas.ts'

export const SLAM = 'slam'

export function isSameName(text: string, name: string): boolean {
  return findName(text, [name]) !== undefined
}

/** An attack named "slam" replaces the slam that every construct has. */
export function hasFreeSlam(attacks: { name: string }[]): boolean {
  return !attacks.some(({ name }) => isSameName(SLAM, name))
}

export function parseWeaponDamage(amount: number | string, pointer = '/weapon'): DiceExpression {
  return parseDice(amount, pointer, MAX_WEAPON_DAMAGE)
}

/** Validates the dice of `weapon`, and returns it with their canonical notation. */
export function readWeapon<T extends Attack | Weapon>(weapon: T, pointer: string): T {
  const extraDamage = weapon.extraDamage?.map(({ amount, element }, index) => ({
    amount: formatDice(parseWeaponDamage(amount, `${pointer}/extraDamage/${index}/amount`)),
    element,
  }))
  return {
    ...weapon,
    name: weapon.name.trim(),
    damage: formatDice(parseWeaponDamage(weapon.damage, `${pointer}/damage`)),
    ...(extraDamage && { extraDamage }),
  }
}

export function readWeapons<T extends Attack | Weapon>(weapons: T[], pointer: string): T[] {
  return weapons.map((weapon, index) => {
    assertUnusedName(weapon.name, weapons.slice(0, index), `${pointer}/${index}/name`)
    return readWeapon(weapon, `${pointer}/${index}`)
  })
}

export function assertUnusedName(name: string, others: { name: string }[], pointer: string): void {
  const other = others.find((candidate) => isSameName(name, candidate.name))
  if (!other) return
  const detail = `\`name\` ("${name}") matches the attack or weapon "${other.name}". Choose another name.`
  throw createValidationError('repeated-weapon', pointer, detail)
}
