import { createEffectActions } from '../effect-actions.ts'
import type { CustomConstruct } from './schemas.ts'
import { assertNotDestroyed } from './state.ts'
import { attackAction } from './attack/action.ts'
import { readWeaponName } from './attack/weapon.ts'
import { EFFECT_FIGURES, type EffectFigure } from './effect-figures.ts'
import { system } from './system.ts'
import { damageAction } from './damage.ts'
import { equipAction, unequipAction } from './equipment.ts'
import { repairAction } from './repair.ts'

const effectActions = createEffectActions<CustomConstruct, EffectFigure>({
  system,
  figures: EFFECT_FIGURES,
  exampleChanges: { attack: 1, armorClass: 1 },
  weapons: {
    figures: ['attack', 'damage'],
    readWeapon: (context, name) => readWeaponName(context, name).name,
  },
  assertAffectable: assertNotDestroyed,
})

export const actions = [
  damageAction,
  repairAction,
  attackAction,
  equipAction,
  unequipAction,
  ...effectActions,
]
