/** How equipment and effects change the figures of either kind of golem. */
import { Type } from 'typebox'
import type { Step } from '../calculation-trace.ts'
import {
  defineEffects,
  formatEffectLines,
  listEffectSteps,
  sumEffects,
  type Effect,
} from '../effects.ts'
import type { Characteristic } from './characteristics.ts'
import type { Attack, Combat } from './combat.ts'
import { applyEquipment, computeShieldDefence } from './equipment/figures.ts'
import { Equipment, formatEquipmentLines } from './equipment/state.ts'

export const EFFECT_FIGURES = {
  defence: 'Magical defence, which remains if it is incapacitated.',
  strikeChance: 'The chance of each attack.',
  damage: 'The damage modifier of each attack.',
  initiative: 'Initiative.',
  NA: 'Natural Armour.',
  magicResistance: 'Magic resistance.',
  TMR: 'Tactical Movement Rate.',
}
export type EffectFigure = keyof typeof EFFECT_FIGURES
type GolemEffects = Effect<EffectFigure>[] | undefined

/** The fields of a golem's state that change its figures. */
export const modifierFields = {
  equipment: Type.Optional(Equipment),
  effects: Type.Optional(defineEffects(EFFECT_FIGURES)),
}
export interface GolemModifiers {
  equipment?: Equipment
  effects?: Effect<EffectFigure>[]
}

export interface GolemFigures {
  stats: Record<Characteristic, number | null>
  combat: Combat | null
}

function addEffects(
  value: number,
  effects: GolemEffects,
  figure: EffectFigure,
  weapon?: string,
): number {
  return Math.max(0, value + sumEffects(effects, figure, weapon))
}

function applyEffectsToAttack(attack: Attack, effects: GolemEffects): Attack {
  const { weapon } = attack
  const damageChange = sumEffects(effects, 'damage', weapon)
  const addDamage = (modifier: number | null | undefined): number | undefined =>
    typeof modifier === 'number' ? modifier + damageChange : undefined
  return {
    ...attack,
    strikeChance: addEffects(attack.strikeChance, effects, 'strikeChance', weapon),
    initiative: addEffects(attack.initiative, effects, 'initiative', weapon),
    damageModifier: addDamage(attack.damageModifier) ?? null,
    twoHandedDamageModifier: addDamage(attack.twoHandedDamageModifier),
    thrownDamageModifier: addDamage(attack.thrownDamageModifier),
  }
}

function applyEffects<Sheet extends GolemFigures>(sheet: Sheet, effects: GolemEffects): Sheet {
  if (!effects) return sheet
  const { stats, combat } = sheet
  return {
    ...sheet,
    stats: {
      ...stats,
      NA: addEffects(stats.NA ?? 0, effects, 'NA'),
      TMR: stats.TMR === null ? null : addEffects(stats.TMR, effects, 'TMR'),
    },
    combat: combat && {
      defence: addEffects(combat.defence, effects, 'defence'),
      initiative: addEffects(combat.initiative, effects, 'initiative'),
      magicResistance: addEffects(combat.magicResistance, effects, 'magicResistance'),
      attacks: combat.attacks.map((attack) => applyEffectsToAttack(attack, effects)),
    },
  }
}

function equipSheet<Sheet extends GolemFigures>(sheet: Sheet, equipment?: Equipment): Sheet {
  const { PS, MD, AG, PC } = sheet.stats
  if (!equipment || !sheet.combat || PS === null || MD === null || AG === null || PC === null)
    return sheet
  const equipped = applyEquipment({ PS, MD, AG, PC }, sheet.combat, equipment)
  return { ...sheet, stats: { ...sheet.stats, MD: equipped.MD }, combat: equipped.combat }
}

/** Returns the same `sheet` object if there are no `equipment` and no `effects`. */
export function applyModifiers<Sheet extends GolemFigures>(
  sheet: Sheet,
  { equipment, effects }: GolemModifiers,
): Sheet {
  return applyEffects(equipSheet(sheet, equipment), effects)
}

export interface DefencePart extends Step {
  /** Only `magic` remains if the golem is stunned or incapacitated. */
  source: 'body' | 'shield' | 'magic'
}

/**
 * The parts of the defence of an effective sheet: its AG, its shield and each effect. Their sum can
 * be negative, whereas `combat.defence` is at least 0.
 */
export function listDefenceParts(
  { stats, combat }: GolemFigures,
  { equipment, effects }: GolemModifiers,
): DefencePart[] {
  const shieldDefence = computeShieldDefence(combat?.attacks ?? [], equipment)
  const parts: DefencePart[] = [{ label: 'AG', value: stats.AG ?? 0, source: 'body' }]
  if (equipment?.shield)
    parts.push({ label: equipment.shield.name, value: shieldDefence, source: 'shield' })
  for (const step of listEffectSteps(effects, 'defence')) parts.push({ ...step, source: 'magic' })
  return parts
}

export function formatModifierLines({ equipment, effects }: GolemModifiers): string[] {
  return [...formatEquipmentLines(equipment), ...formatEffectLines(effects)]
}
