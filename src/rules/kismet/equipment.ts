import { Type } from 'typebox'
import {
  createConflictError,
  createForbiddenError,
  createInvalidFieldError,
} from '../../common/domain-error.ts'
import { defineErrorCode } from '../../common/error-codes.ts'
import { defineStrictObject, defineText } from '../../common/schema.ts'
import { computeMeanRoll } from '../dice-notation.ts'
import { createActionDefiner } from '../define-action.ts'
import type { CustomConstruct } from './schemas.ts'
import { assertNotDestroyed, setEquipment } from './state.ts'
import { D20, type Tables } from './tables-schema.ts'
import {
  assertUnusedName,
  isSameName,
  parseWeaponDamage,
  readWeapon,
  SLAM,
} from './weapon-input.ts'
import { MAX_WEAPONS, Shield, Weapon } from './weapon-schemas.ts'
import { assertListCapacity } from '../list-capacity.ts'

const defineAction = createActionDefiner<CustomConstruct>()

const NOT_EQUIPPED = defineErrorCode('conflict', 'not-equipped')
const SHIELD = 'shield'

function assertPlayerWeapon(weapon: Weapon, { attack, playerEquipment }: Tables): void {
  const { maxMeanDamage, maxCriticalValue } = playerEquipment
  const damage = parseWeaponDamage(weapon.damage)
  const isFlatBonus = damage.terms.length > 0 ? damage.constant > 0 : damage.constant > 1
  if (isFlatBonus || computeMeanRoll(damage) > maxMeanDamage) {
    throw createForbiddenError(
      `Only a GM may equip a weapon whose \`damage\` (${weapon.damage}) has a flat bonus or a mean above ${maxMeanDamage}. Strength is added automatically.`,
      '/weapon/damage',
    )
  }
  const { threat = attack.threat, multiplier = attack.multiplier } = weapon
  if ((D20 + 1 - threat) * (multiplier - 1) > maxCriticalValue) {
    throw createForbiddenError(
      `Only a GM may equip a weapon with this \`threat\` (${threat}) and \`multiplier\` (${multiplier}).`,
      '/weapon/threat',
    )
  }
}

function assertPlayerShield({ bonus }: Shield, { playerEquipment }: Tables): void {
  if (bonus <= playerEquipment.maxShieldBonus) return
  throw createForbiddenError(
    `Only a GM may equip a shield whose \`bonus\` (${bonus}) exceeds ${playerEquipment.maxShieldBonus}.`,
    '/shield/bonus',
  )
}

function assertHasItem({ weapon, shield }: { weapon?: unknown; shield?: unknown }): void {
  if (weapon || shield) return
  throw createInvalidFieldError('/weapon', 'Either `weapon` or `shield` is required.')
}

function formatItems(weapon: Weapon | undefined, shield: Shield | undefined): string {
  return [weapon?.name, shield && (shield.name ?? SHIELD)].filter(Boolean).join(' and ')
}

export const equipAction = defineAction({
  type: 'equip',
  description: 'Gives it a weapon, a shield or both. A new shield replaces the current one.',
  input: defineStrictObject({ weapon: Type.Optional(Weapon), shield: Type.Optional(Shield) }),
  example: { weapon: { name: 'longsword', damage: '1d8', threat: 19 } },
  apply(context, input) {
    const { name, sheet, state, sender, tables, trace } = context
    assertHasItem(input)
    assertNotDestroyed(context)
    const { shield } = input
    const weapon = input.weapon && readWeapon(input.weapon, '/weapon')
    const weapons = [...(state.weapons ?? [])]
    if (weapon) {
      if (sender) assertPlayerWeapon(weapon, tables)
      const others = [{ name: SLAM }, ...(sheet.attacks ?? []), ...weapons]
      assertUnusedName(weapon.name, others, '/weapon/name')
      assertListCapacity(weapons, 'weapons', 'Unequip one first.', MAX_WEAPONS)
      trace.citeRulings('carried-weapons')
      weapons.push(weapon)
    }
    if (shield && sender) assertPlayerShield(shield, tables)
    return {
      state: setEquipment(state, weapons, shield ?? state.shield),
      summary: `${name} equipped ${formatItems(weapon, shield)}`,
    }
  },
})

export const unequipAction = defineAction({
  type: 'unequip',
  description: 'Removes a carried weapon, its shield or both.',
  input: defineStrictObject({
    weapon: Type.Optional(defineText('The name of a carried weapon.')),
    shield: Type.Optional(Type.Boolean({ description: 'Removes its shield.' })),
  }),
  example: { weapon: 'longsword' },
  apply({ name, state }, input) {
    assertHasItem(input)
    const { weapons = [] } = state
    const weapon = weapons.find((item) => input.weapon && isSameName(input.weapon, item.name))
    if (input.weapon && !weapon) {
      const names = weapons.map((item) => item.name).join(', ') || 'none'
      const detail = `\`weapon\` ("${input.weapon}") is not one of ${name}'s carried weapons: ${names}.`
      throw createConflictError(NOT_EQUIPPED, detail)
    }
    if (input.shield && !state.shield)
      throw createConflictError(NOT_EQUIPPED, `${name} has no \`shield\` to remove.`)
    const remainingWeapons = weapons.filter((item) => item !== weapon)
    return {
      state: setEquipment(state, remainingWeapons, input.shield ? undefined : state.shield),
      summary: `${name} unequipped ${formatItems(weapon, input.shield ? state.shield : undefined)}`,
    }
  },
})
