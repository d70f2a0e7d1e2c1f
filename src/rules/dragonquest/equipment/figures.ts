/** The figures that follow from a golem's equipment. */
import type { Attack, Combat, CombatStats } from '../combat.ts'
import { findWeapon, listAddedWeaponIds, type Equipment } from './state.ts'
import { recomputeAttack } from '../weapon-rules.ts'

/** Ruling `shields`. `attacks` must be those of the effective sheet. */
export function computeShieldDefence(attacks: Attack[], equipment: Equipment | undefined): number {
  const shield = equipment?.shield
  const rank = attacks.find(({ weapon }) => weapon === shield?.weapon)?.rank ?? null
  return shield && rank !== null ? shield.defencePerRank * (rank + 1) : 0
}

/** Ruling `hands`. */
export function isBlockedByShield(
  { weapon, builtIn }: Pick<Attack, 'weapon' | 'builtIn'>,
  equipment: Equipment,
): boolean {
  return !builtIn && !!equipment.shield && findWeapon(equipment, weapon)?.hands === '2'
}

/** `combat` must already have the ranks of any possessor, and agree with `fullStats`. */
export function applyEquipment(
  fullStats: CombatStats,
  combat: Combat,
  equipment: Equipment,
): { MD: number; combat: Combat } {
  const { shield, unequipped } = equipment
  const stats = { ...fullStats, MD: Math.max(0, fullStats.MD - (shield?.MDLost ?? 0)) }
  const addedIds = listAddedWeaponIds(equipment)
  const sheetAttacks = combat.attacks
    .filter(
      ({ weapon, builtIn }) => builtIn || addedIds.includes(weapon) || !unequipped.includes(weapon),
    )
    .map((attack) =>
      stats.MD < fullStats.MD && findWeapon(equipment, attack.weapon)
        ? recomputeAttack(attack, stats, equipment.weaponRules)
        : attack,
    )
  // A sheet lists every attuned or remembered weapon, so any other is unranked.
  const addedAttacks = addedIds
    .filter((id) => findWeapon(equipment, id) && !sheetAttacks.some(({ weapon }) => weapon === id))
    .map((id) =>
      recomputeAttack({ weapon: id, builtIn: false, rank: null }, stats, equipment.weaponRules),
    )
  const attacks = [...sheetAttacks, ...addedAttacks]
    .filter((attack) => !isBlockedByShield(attack, equipment))
    .map((attack) =>
      shield && !attack.builtIn ? { ...attack, twoHandedDamageModifier: undefined } : attack,
    )
  const defence = combat.defence + computeShieldDefence(attacks, equipment)
  return { MD: stats.MD, combat: { ...combat, defence, attacks } }
}
