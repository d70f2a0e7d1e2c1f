/** How what a golem carries differs from its sheet. */
import { Type, type Static } from 'typebox'
import {
  defineList,
  defineStrictObject,
  defineText,
  setSchemaTitle,
} from '../../../common/schema.ts'
import { formatLabel } from '../../card.ts'
import type { Combat } from '../combat.ts'
import type { Tables } from '../tables/schema.ts'
import { Shield } from '../tables/shields.ts'
import type { Weapon } from '../tables/weapons.ts'
import { defineWeaponRules, buildWeaponRules } from '../weapon-rules.ts'
import { findRow } from '../tables/rows.ts'

export const Equipment = setSchemaTitle(
  'GolemEquipment',
  defineStrictObject(
    {
      equipped: defineList(
        defineText(),
        'The weapons that it carries besides those of its design.',
      ),
      unequipped: defineList(defineText(), 'The weapons of its sheet that it does not carry.'),
      shield: Type.Optional(
        defineStrictObject({ id: defineText(), ...Type.Omit(Shield, ['aliases']).properties }),
      ),
      weaponRules: defineWeaponRules('The rules of the attacks that differ from its sheet.'),
    },
    'How what it carries differs from its sheet.',
  ),
)
export type Equipment = Static<typeof Equipment>
type EquippedShield = NonNullable<Equipment['shield']>
export type Loadout = Omit<Equipment, 'weaponRules'>

interface StateWithEquipment {
  equipment?: Equipment
}

export function findWeapon(equipment: Equipment | undefined, id: string): Weapon | undefined {
  return findRow(equipment?.weaponRules.weapons, id)
}

export function createEquippedShield(
  id: string,
  { aliases: _aliases, ...row }: Shield,
): EquippedShield {
  return { id, ...row }
}

/** The ids of the weapons that `equip` added, and of the weapon that is its shield. */
export function listAddedWeaponIds({ equipped, shield }: Loadout): string[] {
  return [...new Set(shield ? [...equipped, shield.weapon] : equipped)]
}

/**
 * Returns `state` with `loadout` and the rows of `tables` that it needs, or with no `equipment` if
 * `loadout` equals the sheet. A row that `tables` no longer have keeps its stored figures.
 */
export function replaceLoadout<State extends StateWithEquipment>(
  state: State,
  { equipped, unequipped, shield }: Loadout,
  combat: Combat | null,
  tables: Tables,
): State {
  const nextState = { ...state }
  delete nextState.equipment
  if (equipped.length === 0 && unequipped.length === 0 && !shield) return nextState

  const loadout = { equipped, unequipped, ...(shield && { shield }) }
  // A shield can change every attack of the sheet.
  const sheetWeaponIds = shield ? (combat?.attacks ?? []).map(({ weapon }) => weapon) : []
  const weaponRules = buildWeaponRules(
    tables.combat,
    [...listAddedWeaponIds(loadout), ...sheetWeaponIds],
    (id) => findRow(tables.weapons, id) ?? findWeapon(state.equipment, id),
  )
  return { ...nextState, equipment: { ...loadout, weaponRules } }
}

/** Migrates `state.equipment` to a new sheet's `combat`, and to the `tables` that produced it. */
export function adaptEquipment<State extends StateWithEquipment>(
  state: State,
  combat: Combat | null,
  tables: Tables,
): State {
  if (!state.equipment) return state
  const { equipped, unequipped, shield } = state.equipment
  const shieldRow = shield && findRow(tables.shields, shield.id)
  const loadout = {
    equipped,
    unequipped: unequipped.filter((id) =>
      combat?.attacks.some(({ weapon, builtIn }) => weapon === id && !builtIn),
    ),
    shield: shieldRow ? createEquippedShield(shield.id, shieldRow) : shield,
  }
  return replaceLoadout(state, loadout, combat, tables)
}

/** The lines of a state card. */
export function formatEquipmentLines(equipment: Equipment | undefined): string[] {
  if (!equipment) return []
  const { equipped, unequipped, shield } = equipment
  return [
    ...equipped.map((id) => `Equipped: ${findWeapon(equipment, id)?.name ?? formatLabel(id)}`),
    ...(shield ? [`Shield: ${shield.name}`] : []),
    ...unequipped.map((id) => `Unequipped: ${formatLabel(id)}`),
  ]
}
