import { formatSigned } from '../../common/format.ts'
import { citeCell, type BreakdownBuilder } from '../calculation-trace.ts'
import type { Sheet } from './schemas.ts'
import { readCellOrDefault, type KismetContext } from './system.ts'
import type { Size } from './tables-schema.ts'

export interface CombatInputs {
  size: Size
  hitDice: number
  abilities: Sheet['abilities']
  naturalArmor: number
}

type Attacks = Pick<Sheet, 'baseAttack' | 'meleeAttack' | 'rangedAttack' | 'grapple'>

export function computeAbilityModifier(score: number): number {
  return Math.floor((score - 10) / 2)
}

export function getBaseAttackBonus(attacks: Attacks, { ranged }: { ranged?: boolean }): number {
  return ranged ? attacks.rangedAttack : attacks.meleeAttack
}

export function computeHitPoints(
  { size, hitDice }: CombatInputs,
  rolledHitPoints: number | undefined,
  { tables, trace }: KismetContext,
): number {
  if (rolledHitPoints)
    return trace.startBreakdown('hitPoints').add('As designed', rolledHitPoints).total
  const { construct } = tables
  const fromDice = Math.floor(construct.hitPointsPerDie * hitDice)
  const bonus = readCellOrDefault(size.bonusHitPoints, 0, trace)
  return trace
    .startBreakdown('hitPoints')
    .add('Hit dice', fromDice, citeCell(construct, 'hitPointsPerDie'))
    .clampToMinimum('At least 1', 1)
    .addIfNonZero('Size', bonus, citeCell(size, 'bonusHitPoints')).total
}

export function computeArmorClass(
  inputs: CombatInputs,
  { tables, trace }: KismetContext,
): Sheet['armorClass'] {
  const { construct } = tables
  const dex = computeAbilityModifier(inputs.abilities.dex)
  const computeVariant = (path: string, dexterity: number, armor: number): number =>
    trace
      .startBreakdown(path)
      .add('Base', construct.baseArmorClass, citeCell(construct, 'baseArmorClass'))
      .addIfNonZero('Size', inputs.size.armorAndAttack, citeCell(inputs.size, 'armorAndAttack'))
      .addIfNonZero('Dexterity', dexterity)
      .addIfNonZero('Natural armour', armor).total
  return {
    normal: computeVariant('armorClass.normal', dex, inputs.naturalArmor),
    touch: computeVariant('armorClass.touch', dex, 0),
    flatFooted: computeVariant('armorClass.flatFooted', Math.min(dex, 0), inputs.naturalArmor),
  }
}

export function computeAttacks(
  { size, hitDice, abilities }: CombatInputs,
  { tables, trace }: KismetContext,
): Attacks {
  const { construct } = tables
  const base = Math.floor(construct.baseAttackPerDie * hitDice)
  const startAttackBreakdown = (path: string): BreakdownBuilder =>
    trace.startBreakdown(path).add('Base attack', base, citeCell(construct, 'baseAttackPerDie'))
  const startSizedAttackBreakdown = (
    path: string,
    column: 'armorAndAttack' | 'grapple',
  ): BreakdownBuilder =>
    startAttackBreakdown(path).addIfNonZero('Size', size[column], citeCell(size, column))
  const str = computeAbilityModifier(abilities.str)
  const dex = computeAbilityModifier(abilities.dex)
  return {
    baseAttack: startAttackBreakdown('baseAttack').total,
    meleeAttack: startSizedAttackBreakdown('meleeAttack', 'armorAndAttack').addIfNonZero(
      'Strength',
      str,
    ).total,
    rangedAttack: startSizedAttackBreakdown('rangedAttack', 'armorAndAttack').addIfNonZero(
      'Dexterity',
      dex,
    ).total,
    grapple: startSizedAttackBreakdown('grapple', 'grapple').addIfNonZero('Strength', str).total,
  }
}

export function computeInitiative({ abilities }: CombatInputs, { trace }: KismetContext): number {
  return trace.startBreakdown('initiative').add('Dexterity', computeAbilityModifier(abilities.dex))
    .total
}

export function computeHideModifier(
  { size, abilities }: CombatInputs,
  { trace }: KismetContext,
): number {
  return trace
    .startBreakdown('hide')
    .add('Dexterity', computeAbilityModifier(abilities.dex))
    .addIfNonZero('Size', size.hide, citeCell(size, 'hide')).total
}

export function computeSaves(
  { hitDice, abilities }: CombatInputs,
  { tables, trace }: KismetContext,
): Sheet['saves'] {
  const { construct } = tables
  const base = Math.floor(hitDice / construct.hitDicePerSave)
  const startSaveBreakdown = (path: string): BreakdownBuilder =>
    trace.startBreakdown(path).add('Hit dice', base, citeCell(construct, 'hitDicePerSave'))
  return {
    // A null Constitution has a modifier of 0, unlike a score of 0.
    fortitude: startSaveBreakdown('saves.fortitude').total,
    reflex: startSaveBreakdown('saves.reflex').addIfNonZero(
      'Dexterity',
      computeAbilityModifier(abilities.dex),
    ).total,
    will: startSaveBreakdown('saves.will').addIfNonZero(
      'Wisdom',
      computeAbilityModifier(abilities.wis),
    ).total,
  }
}

export function computeSlam(
  { size, abilities }: CombatInputs,
  { tables, trace }: KismetContext,
): Sheet['slam'] {
  const { construct } = tables
  const damageBonus = trace
    .startBreakdown('slam.damageBonus')
    .add('Strength', computeAbilityModifier(abilities.str))
    .transformTotal(
      'A bonus is multiplied, rounded down',
      (str) => (str > 0 ? Math.floor(str * construct.slamStrength) : str),
      citeCell(construct, 'slamStrength'),
    ).total
  const die = trace
    .startBreakdown('slam.die')
    .add('Size', size.slamDie, citeCell(size, 'slamDie')).total
  return buildSlam(die, damageBonus)
}

export function buildSlam(die: number, damageBonus: number): Sheet['slam'] {
  const damage =
    die === 1
      ? String(Math.max(1, 1 + damageBonus))
      : `1d${die}${damageBonus === 0 ? '' : formatSigned(damageBonus)}`
  return { die, damageBonus, damage }
}
