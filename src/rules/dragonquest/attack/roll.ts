import type { Dice } from '../../dice.ts'
import { D100 } from '../casting/cast-check.ts'
import type { DragonQuestContext } from '../system.ts'
import type { InjuryRow } from '../tables/injuries.ts'
import {
  classifyFumble,
  classifyStrike,
  computeDamage,
  DAMAGE_DIE,
  findInjury,
} from './classify.ts'
import type { AttackResult } from './schema.ts'
import type { Strike } from './strike.ts'

type Trace = DragonQuestContext['trace']
type Effects = Pick<AttackResult, 'damage' | 'injury' | 'fumble'> & { notes: string[] }

function rollDamage({ damageModifier }: Strike, dice: Dice): Effects {
  if (damageModifier === null)
    return {
      damage: null,
      notes: ["The weapon's contents set the damage, which the GM applies."],
    }
  return { damage: computeDamage(dice.roll(DAMAGE_DIE, 'damage'), damageModifier), notes: [] }
}

function listInjuryNotes(
  { name, effects, bleeding }: InjuryRow,
  { target, rules }: Strike,
): string[] {
  return [
    effects !== undefined && `${name}: ${effects}.`,
    bleeding !== undefined && target?.canBleed !== false && `The target bleeds: ${bleeding}.`,
    !target && `Any armour that the target wears loses ${rules.armourLostToInjury} protection.`,
  ].filter((note) => note !== false)
}

function rollGrievousHit(strike: Strike, dice: Dice, trace: Trace): Effects {
  const hit = rollDamage(strike, dice)
  const row = strike.attack.class && findInjury(dice.roll(D100, 'grievous injury'), strike)
  if (!row) return hit
  trace.citeRulings('grievous-injury')
  return {
    damage: hit.damage === null ? null : hit.damage + row.EN,
    injury: { name: row.name, EN: row.EN },
    notes: [...hit.notes, ...listInjuryNotes(row, strike)],
  }
}

function rollFumble(strike: Strike, dice: Dice, trace: Trace): Effects {
  trace.citeRulings('fumble')
  const { fumble, text, landsHit } = classifyFumble(dice.roll(D100, 'fumble'), strike)
  const { damage, notes } = landsHit ? rollDamage(strike, dice) : { damage: 0, notes: [] }
  return { damage, fumble, notes: text === undefined ? notes : [`${text}.`, ...notes] }
}

const EFFECT_ROLLERS: Record<
  AttackResult['outcome'],
  (strike: Strike, dice: Dice, trace: Trace) => Effects
> = {
  miss: () => ({ damage: 0, notes: [] }),
  hit: rollDamage,
  endurance: rollDamage,
  grievous: rollGrievousHit,
  fumble: rollFumble,
}

export function rollAttack(strike: Strike, dice: Dice, trace: Trace): AttackResult {
  const outcome = classifyStrike(dice.roll(D100, 'strike check'), strike)
  const { notes, ...effects } = EFFECT_ROLLERS[outcome](strike, dice, trace)
  return {
    outcome,
    ...strike.figures,
    ...effects,
    ...(notes.length > 0 && { notes: notes.join(' ') }),
  }
}
