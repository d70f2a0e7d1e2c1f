import { createEffectActions } from '../effect-actions.ts'
import type { Action } from '../action-types.ts'
import { EFFECT_FIGURES, type EffectFigure } from './effective-figures.ts'
import { createEquipmentActions, readCarriedWeapon } from './equipment/actions.ts'
import type { GolemRules, GolemTypes } from './golem-rules.ts'
import { system } from './system.ts'

/** Returns the actions `effect`, `dispel`, `equip` and `unequip`. */
export function createModifierActions<S extends GolemTypes>(rules: GolemRules<S>): Action<S>[] {
  const effectActions = createEffectActions<S, EffectFigure>({
    system,
    figures: EFFECT_FIGURES,
    exampleChanges: { defence: 5 },
    weapons: {
      figures: ['strikeChance', 'damage', 'initiative'],
      readWeapon(context, name) {
        context.trace.citeRulings('weapon-spells')
        const shield = context.state.equipment?.shield
        return readCarriedWeapon(context, name, shield && [shield.weapon])
      },
    },
    assertAffectable(context) {
      rules.assertAlive(context)
      context.trace.citeRulings('effects')
    },
    normalizeState: rules.normalizeState,
  })
  return [...effectActions, ...createEquipmentActions(rules)]
}
