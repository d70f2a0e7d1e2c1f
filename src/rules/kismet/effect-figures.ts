export const EFFECT_FIGURES = {
  attack: 'The attack bonus.',
  damage: 'The damage of a hit. A critical multiplies it.',
  armorClass: 'Every armour class.',
  naturalArmor: 'Armour class, except against touch attacks.',
  saves: 'Every saving throw.',
  fortitude: 'Fortitude saves.',
  reflex: 'Reflex saves.',
  will: 'Will saves.',
  hardness: 'Hardness, which stays at least 0.',
  speed: 'Speed in feet, which stays at least 0.',
  initiative: 'The initiative modifier.',
  grapple: 'The grapple modifier.',
}
export type EffectFigure = keyof typeof EFFECT_FIGURES
