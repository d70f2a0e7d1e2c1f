import type { Step } from '../calculation-trace.ts'
import { formatDice } from '../dice-notation.ts'
import { listEffectSteps, sumEffects } from '../effects.ts'
import { buildSlam } from './combat.ts'
import type { EffectFigure } from './effect-figures.ts'
import type { Sheet, State } from './schemas.ts'
import { parseWeaponDamage, SLAM } from './weapon-input.ts'

/** The shield and effects that change one of the sheet's armour classes. */
export function listArmorClassSteps(
  { shield, effects }: State,
  variant: keyof Sheet['armorClass'],
): Step[] {
  const steps = listEffectSteps(effects, 'armorClass')
  if (variant === 'touch') return steps
  const shieldSteps = shield ? [{ label: 'Shield', value: shield.bonus }] : []
  return [...shieldSteps, ...steps, ...listEffectSteps(effects, 'naturalArmor')]
}

export function computeEffectiveSheet(sheet: Sheet, state: State): Sheet {
  if (!state.shield && !state.effects) return sheet
  const sumChanges = (figure: EffectFigure, weapon?: string): number =>
    sumEffects(state.effects, figure, weapon)
  const computeArmorClass = (variant: keyof Sheet['armorClass']): number =>
    listArmorClassSteps(state, variant).reduce(
      (total, { value }) => total + value,
      sheet.armorClass[variant],
    )
  const computeSave = (save: keyof Sheet['saves']): number =>
    sheet.saves[save] + sumChanges('saves') + sumChanges(save)
  const attacks = sheet.attacks?.map((attack) => {
    const { terms, constant } = parseWeaponDamage(attack.damage)
    return {
      ...attack,
      bonus: attack.bonus + sumChanges('attack', attack.name),
      damage: formatDice({ terms, constant: constant + sumChanges('damage', attack.name) }),
    }
  })
  return {
    ...sheet,
    hardness: Math.max(0, sheet.hardness + sumChanges('hardness')),
    armorClass: {
      normal: computeArmorClass('normal'),
      touch: computeArmorClass('touch'),
      flatFooted: computeArmorClass('flatFooted'),
    },
    meleeAttack: sheet.meleeAttack + sumChanges('attack'),
    rangedAttack: sheet.rangedAttack + sumChanges('attack'),
    grapple: sheet.grapple + sumChanges('grapple'),
    initiative: sheet.initiative + sumChanges('initiative'),
    saves: {
      fortitude: computeSave('fortitude'),
      reflex: computeSave('reflex'),
      will: computeSave('will'),
    },
    slam: buildSlam(sheet.slam.die, sheet.slam.damageBonus + sumChanges('damage', SLAM)),
    ...(attacks && { attacks }),
    speedFt: Math.max(0, sheet.speedFt + sumChanges('speed')),
  }
}
