import {
  appendPointer,
  createValidationError,
  formatParameterName,
} from '../../common/domain-error.ts'
import type { System, RuleContext } from '../system.ts'
import type { CalculationTrace } from '../calculation-trace.ts'
import { crafters } from './crafters.ts'
import { assertValidHitDice, getHitDiceRange } from './hit-dice.ts'
import { Tables, type Size } from './tables-schema.ts'
import { tables } from './tables.ts'

const rulings = {
  'blank-cells': {
    reading:
      'A blank hardness is 0, a blank weight modifier is ×1, and blank bonus hit points are 0. A blank limit on hit dice means that there is no limit. A blank long reach is the same as the tall reach.',
    reason:
      'The tables print "--" without saying what it means, so each blank is read as the value that changes nothing.',
  },
  'crystal-price': {
    reading: 'Crystal costs 3,000 gp a pound.',
    reason:
      'The table gives the number without a coin, and it prices every other precious material in gold.',
  },
  'whole-coppers': {
    reading:
      'Weights and prices are calculated exactly. Only the final price is rounded up to a whole copper piece.',
    reason: 'A light body can cost a fraction of a copper piece, and there is no smaller coin.',
  },
  'quadruped-load': {
    reading:
      'A biped uses the printed multipliers for carrying capacity. A quadruped uses ½, ¾, 1, 1½ and 3, for the sizes from Diminutive to Large.',
    reason:
      'The printed multipliers match those for bipeds in the SRD, which gives quadrupeds higher ones.',
  },
  'reach-by-form': {
    reading: 'A biped uses the "tall" reach, and a quadruped uses the "long" reach.',
    reason: 'The method measures a biped by its height and a quadruped by its length.',
  },
  'light-mixtures': {
    reading:
      'If both materials of a body have a weight modifier below 1, the average of the two modifiers is not rounded.',
    reason: 'Rounding up would make a mixture of two light materials heavier than either of them.',
  },
  'hit-dice': {
    reading:
      'A construct has 1/8, 1/4, 1/2 or a whole number of hit dice, within the limits for its size.',
    reason:
      'The table gives no minimum for the two smallest sizes, and these are the fractions that the SRD uses.',
  },
  'fast-healing': {
    reading:
      'Fast healing restores hit points at the end of each full round that the construct spends damaged. The result is the same whether the clock advances in one step or in several.',
    reason:
      'Game time is counted in seconds, so an incomplete round must count towards the next one.',
  },
  'repair-day': {
    reading:
      'The daily limit on repairs resets at the start of each game day. A repair pays only for the hit points that were missing, and only those count against the limit.',
    reason: 'The rules give a limit for each day, but do not say when a day begins.',
  },
  'repair-project': {
    reading:
      'A repair that is run as a project takes one day, and restores no more than the daily limit. It counts against the limit of the day on which it ends.',
    reason: 'The rules give a limit for each day, and give no shorter time for a smaller repair.',
  },
  'feature-prices': {
    reading:
      'If a house rule prices hit dice, every hit die is charged, and a fraction of a hit die costs that fraction of the price. If a house rule prices ability scores, each point above the score for the size is charged, and a lower score gives no refund.',
    reason:
      'The available text prices only the body, and says that whatever comes with the size is free.',
  },
  criticals: {
    reading:
      'No confirmation roll is made against a target that is immune to critical hits, and every saved construct is immune. A hit deals at least 1 damage. That minimum applies once, to the total before any energy dice are added.',
    reason:
      'A confirmation roll could not change the result against such a target. The SRD sets the minimum for a whole hit, and not for each roll of a critical hit.',
  },
  situations: {
    reading:
      'Each situation counts once in an attack. If a situation denies the target its Dexterity bonus, the armour class of a saved target is lowered automatically. An armour class that is given as `ac` must already exclude that bonus.',
    reason:
      'An armour class that is given as one number does not show how much of it comes from Dexterity.',
  },
  'carried-weapons': {
    reading:
      'An attack with a carried weapon has a −4 penalty, unless the GM marks the weapon as `proficient`. A melee weapon adds the Strength modifier to its damage, and a ranged weapon does not.',
    reason:
      "A construct is proficient only with the weapons that it was made with. Only some ranged weapons add Strength, so the GM includes any such bonus in the weapon's `damage`.",
  },
  energy: {
    reading:
      'An immunity or a resistance is subtracted from energy damage first. A weakness then adds half of the remaining energy damage, rounded down. Hardness is subtracted last, once for the whole hit. A construct has an immunity, resistance or weakness only if the GM gives it one, whatever its material.',
    reason:
      'The text says that wood is vulnerable to fire and that stone resists it, but gives no figures. The SRD halves energy damage only for objects, and a construct is a creature.',
  },
  'damage-reduction': {
    reading:
      'Damage reduction does not apply to energy damage. If a construct has both damage reduction and hardness, only the one that stops more of the hit applies.',
    reason:
      "Golems in the SRD have damage reduction and Kismet's constructs have hardness. Neither text says how to combine the two.",
  },
}
export type Ruling = keyof typeof rulings

export type KismetContext = RuleContext<Tables, Ruling>

/** Returns `defaultValue` for a blank cell, and cites the `blank-cells` ruling. */
export function readCellOrDefault(
  value: number | null | undefined,
  defaultValue: number,
  trace: CalculationTrace<Ruling>,
): number {
  if (typeof value === 'number') return value
  trace.citeRulings('blank-cells')
  return defaultValue
}

function assertValidRange({ min, max }: { min: number; max: number }, pointer: string): void {
  if (min <= max) return
  const detail = `${formatParameterName(pointer)} (${min}) must not exceed the maximum (${max}). Lower it, or raise the maximum.`
  throw createValidationError('empty-range', pointer, detail)
}

function assertValidSize(size: Size, pointer: string): void {
  const hitDice = getHitDiceRange(size)
  assertValidHitDice(hitDice.min, `${pointer}/minHitDice`)
  assertValidHitDice(hitDice.max, `${pointer}/maxHitDice`)
  assertValidRange(hitDice, `${pointer}/minHitDice`)
  assertValidRange(size.weightLb, `${pointer}/weightLb/min`)
  assertValidRange(size.dimensionsFt, `${pointer}/dimensionsFt/min`)
}

function checkTables({ sizes }: Tables): void {
  for (const [id, size] of Object.entries(sizes)) assertValidSize(size, appendPointer('/sizes', id))
}

export const system: System<Tables, Ruling> = {
  id: 'kismet',
  name: "Kismet's custom constructs",
  credits: [
    { work: 'Custom Construct Creation Rules', by: 'Kismet', url: 'https://dnd.kismetrose.com' },
    {
      work: 'The D&D 3.5 System Reference Document',
      by: 'Wizards of the Coast',
      url: 'https://www.d20srd.org',
    },
  ],
  tables,
  tablesSchema: Tables,
  checkTables,
  crafters,
  rulings,
  exampleHouseRules: {
    materials: {
      iron: { cpPerLb: 20 },
      ironwood: { name: 'Ironwood', hardness: 10, cpPerLb: 500, weightModifier: 2 },
    },
  },
}
