import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineStrictObject,
  defineInteger,
  defineNullable,
} from '../../../common/schema.ts'
import { defineSkillRank } from '../characteristics.ts'
import { rowNameFields } from './rows.ts'

export const WEAPON_CLASSES = ['A', 'B', 'C'] as const
export const WeaponClass = defineEnum(WEAPON_CLASSES)
export const WeaponUse = defineEnum(
  ['R', 'M', 'C', 'RM', 'RC', 'MC', 'RMC'],
  'R is ranged, M melee and C close combat.',
)

export const Weapon = defineStrictObject({
  ...rowNameFields,
  hands: defineEnum(['1', '2', '1-2']),
  minPS: defineInteger(0, 200),
  minMD: defineInteger(0, 200),
  baseChance: defineInteger(0, 200),
  damageModifier: defineNullable(defineInteger(-100, 100), 'Null if its contents set the damage.'),
  class: Type.Optional(WeaponClass),
  use: WeaponUse,
  maxRank: defineNullable(defineSkillRank(), 'Null if it is always wielded unranked.'),
})
export type Weapon = Static<typeof Weapon>

export const UNARMED = 'unarmed'

type PrintedRow = [
  name: string,
  hands: Weapon['hands'],
  minPS: number,
  minMD: number,
  baseChance: number,
  damageModifier: Weapon['damageModifier'],
  weaponClass: Weapon['class'],
  use: Weapon['use'],
  maxRank: Weapon['maxRank'],
]

const printedRows: PrintedRow[] = [
  // `baseChance` is 0 because the unarmed chance is derived from AG and PS: see `combat.unarmed`.
  ['Unarmed', '1', 0, 0, 0, -4, 'C', 'MC', 10],
  ['Dagger', '1', 7, 10, 40, 0, 'A', 'RMC', 9],
  ['Main gauche', '1', 8, 15, 45, 1, 'A', 'MC', 10],
  ['Shortsword', '1', 10, 12, 45, 3, 'A', 'M', 6],
  ['Falchion', '1', 12, 11, 50, 2, 'B', 'M', 8],
  ['Scimitar', '1', 11, 15, 50, 3, 'B', 'M', 8],
  ['Tulwar', '1', 13, 15, 50, 4, 'B', 'M', 8],
  ['Rapier', '1', 11, 18, 45, 3, 'A', 'M', 10],
  ['Sabre', '1', 14, 15, 60, 3, 'B', 'M', 7],
  ['Broadsword', '1', 15, 15, 55, 4, 'B', 'M', 6],
  ['Estoc', '1', 15, 17, 45, 5, 'A', 'M', 9],
  ['Hand and a half', '1-2', 17, 16, 60, 5, 'B', 'M', 7],
  ['Claymore', '1-2', 16, 13, 50, 4, 'B', 'M', 7],
  ['Two-handed sword', '2', 22, 14, 55, 7, 'B', 'M', 5],
  ['Hand axe', '1', 8, 11, 40, 1, 'B', 'RMC', 4],
  ['Battle axe', '1-2', 14, 14, 60, 4, 'B', 'RM', 7],
  ['Great axe', '2', 19, 17, 65, 6, 'B', 'M', 7],
  ['Giant axe', '1', 29, 12, 65, 10, 'B', 'RM', 7],
  ['Crude club', '1', 16, 10, 45, 2, 'C', 'RM', 2],
  ['War club', '1', 14, 10, 50, 2, 'C', 'RM', 5],
  ['Giant club', '1', 25, 9, 50, 8, 'C', 'RM', 5],
  ['Mace', '1', 16, 9, 50, 4, 'C', 'RM', 5],
  ['Giant mace', '1', 27, 10, 50, 7, 'C', 'RM', 5],
  ['War hammer', '1', 15, 13, 45, 3, 'C', 'RM', 5],
  ['War pick', '1-2', 17, 13, 45, 4, 'C', 'M', 5],
  ['Flail', '1', 14, 15, 50, 2, 'C', 'M', 5],
  ['Morningstar', '1-2', 18, 15, 60, 4, 'C', 'M', 5],
  ['Mattock', '2', 19, 14, 55, 6, 'C', 'M', 5],
  ['Quarterstaff', '2', 12, 16, 55, 2, 'C', 'M', 9],
  ['Throwing dart', '1', 9, 15, 40, 0, 'A', 'R', 10],
  ['Boomerang', '1', 11, 15, 40, 0, 'C', 'R', 7],
  ['Javelin', '1', 12, 15, 45, 2, 'A', 'RM', 10],
  ['Spear', '1-2', 15, 14, 50, 3, 'A', 'RM', 5],
  ['Giant spear', '1-2', 22, 16, 55, 7, 'A', 'RM', 5],
  ['Pike', '2', 18, 16, 45, 5, 'A', 'M', 5],
  ['Lance', '1', 16, 18, 45, 6, 'A', 'M', 5],
  ['Halberd', '2', 16, 16, 55, 3, 'B', 'M', 5],
  ['Poleaxe', '2', 18, 15, 55, 4, 'B', 'M', 5],
  ['Trident', '1-2', 14, 16, 45, 2, 'A', 'RM', 5],
  ['Glaive', '2', 16, 18, 55, 5, 'B', 'M', 9],
  ['Giant glaive', '2', 22, 18, 65, 9, 'B', 'M', 9],
  ['Sling', '2', 7, 15, 40, 1, 'C', 'R', 8],
  ['Self bow', '2', 10, 15, 45, 0, 'A', 'R', 8],
  ['Short bow', '2', 14, 15, 45, 2, 'A', 'R', 8],
  ['Long bow', '2', 16, 15, 55, 4, 'A', 'R', 8],
  ['Composite bow', '2', 17, 15, 55, 4, 'A', 'R', 8],
  ['Giant bow', '2', 25, 17, 55, 7, 'A', 'R', 8],
  ['Crossbow', '2', 14, 14, 60, 3, 'A', 'R', 5],
  ['Heavy crossbow', '2', 20, 14, 60, 5, 'A', 'R', 5],
  ['Spear thrower', '2', 11, 14, 50, 2, 'A', 'R', 10],
  ['Blowgun', '2', 7, 16, 30, -3, undefined, 'R', 10],
  ['Net', '1', 11, 16, 30, -5, undefined, 'RM', 4],
  ['Bola', '1', 11, 15, 35, -3, undefined, 'R', 6],
  ['Whip', '1', 10, 16, 40, -3, undefined, 'M', 10],
  ['Lasso', '2', 12, 18, 30, -4, undefined, 'RM', 6],
  ['Rock', '1', 5, 10, 30, -1, 'C', 'RMC', 6],
  ['Cestus', '1', 12, 14, 35, -1, 'C', 'MC', 9],
  ['Garotte', '2', 12, 15, 30, 3, undefined, 'C', 3],
  ['Sap', '1', 9, 11, 40, 1, 'C', 'MC', 3],
  ['Shield', '1', 10, 12, 40, -2, 'C', 'M', 4],
  ['Torch', '1', 8, 12, 40, 1, 'C', 'M', null],
  ['Grenado', '1', 9, 15, 40, null, undefined, 'R', 4],
]

const aliasesByName: Partial<Record<string, string[]>> = {
  'Hand and a half': ['Hand-and-a-half sword', 'Bastard sword'],
  'Two-handed sword': ['2-handed sword'],
}

export const weapons: Record<string, Weapon> = Object.fromEntries(
  printedRows.map(
    ([name, hands, minPS, minMD, baseChance, damageModifier, weaponClass, use, maxRank]) => [
      name.toLowerCase().replaceAll(' ', '-'),
      {
        name,
        ...(aliasesByName[name] && { aliases: aliasesByName[name] }),
        hands,
        minPS,
        minMD,
        baseChance,
        damageModifier,
        ...(weaponClass && { class: weaponClass }),
        use,
        maxRank,
      },
    ],
  ),
)
