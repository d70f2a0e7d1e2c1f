/**
 * Validates an attack and computes its figures before any die is rolled, for both the action and
 * its odds.
 */
import { citeCell, type BreakdownBuilder, type Step } from '../../calculation-trace.ts'
import type { Kind } from '../../kind.ts'
import type { OddsContext } from '../../action-types.ts'
import { assertHasCombat, type Attack } from '../combat.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import { UNARMED } from '../tables/weapons.ts'
import { readCombatant, readTarget, type Combatant, type Golem } from './combatant.ts'
import { subtractDefence } from './defence.ts'
import type { AttackInput, StrikeFigures } from './schema.ts'
import { resolveSituations, type Engagement } from './situations.ts'
import { readWeaponUse, selectAttack, type WeaponUse } from './weapon.ts'
import { listEffectSteps } from '../../effects.ts'

export interface Strike extends WeaponUse {
  /** The fields that the result and the odds both report. */
  figures: StrikeFigures
  attack: Attack
  target?: Combatant
  chart: Tables['castCheck']
  rules: Tables['attacks']
}

/** Starts from the sheet without effects, since the effective `strikeChance` may have been clamped. */
function addStrikeChance(
  chance: BreakdownBuilder,
  kind: Kind,
  { design, sheet, state }: OddsContext<Golem>,
  attackIndex: number,
): void {
  const stateWithoutEffects = { ...state, effects: undefined }
  const { combat } = readCombatant({ kind, design, sheet, state: stateWithoutEffects }).sheet
  const { weapon, strikeChance } = combat!.attacks[attackIndex]!
  chance
    .add('Strike chance', strikeChance)
    .addSteps(listEffectSteps(state.effects, 'strikeChance', weapon))
    .clampToMinimum('Never below 0', 0)
}

function addStrengthDifference(
  chance: BreakdownBuilder,
  { attacker, target, range }: Engagement,
  { tables: { attacks } }: DragonQuestContext,
): void {
  const [attackerPS, targetPS] = [attacker, target].map((golem) => golem?.sheet.stats.PS ?? null)
  if (range !== 'close' || typeof attackerPS !== 'number' || typeof targetPS !== 'number') return
  chance.addIfNonZero(
    'Difference in PS',
    (attackerPS - targetPS) * attacks.closeChancePerPS,
    citeCell(attacks, 'closeChancePerPS'),
  )
}

export function prepareStrike(kind: Kind, context: OddsContext<Golem>, input: AttackInput): Strike {
  const { name, tables, trace } = context
  const attacker = readCombatant({ ...context, kind })
  const { combat } = attacker.sheet
  assertHasCombat(name, combat)
  const attack = selectAttack(combat.attacks, input.weapon ?? UNARMED, context)
  const { range, damageModifier } = readWeaponUse(attack, input.use)
  const target = context.target && readTarget(context.target)
  const engagement = { attacker, target, range }
  const { applied, ignoredLabels } = resolveSituations(input.situations ?? [], engagement, context)

  const modifiers: Step[] = []
  const chance = trace.startBreakdown('chance', modifiers)
  addStrikeChance(chance, kind, context, combat.attacks.indexOf(attack))
  for (const row of applied) chance.add(row.name, row[range]!, citeCell(row, range))
  for (const label of ignoredLabels) chance.add(label, 0)
  addStrengthDifference(chance, engagement, context)
  chance.addIfNonZero("GM's modifier", input.modifier)
  subtractDefence(chance, input.target, applied, engagement, context)
  const damageEffects = listEffectSteps(attacker.state.effects, 'damage', attack.weapon)

  return {
    attack,
    target,
    range,
    damageModifier,
    figures: {
      weapon: attack.weapon,
      chance: chance.total,
      modifiers,
      ...(damageEffects.length > 0 && { damageEffects }),
    },
    chart: { ...tables.castCheck, ...applied.find(({ bands }) => bands)?.bands },
    rules: tables.attacks,
  }
}
