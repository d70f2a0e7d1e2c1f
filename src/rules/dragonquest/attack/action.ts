import { formatAttackOutcome } from '../../attack.ts'
import type { Kind } from '../../kind.ts'
import type { Action, ActionContext } from '../../action-types.ts'
import { buildResultCard } from '../../result-card.ts'
import { UNARMED } from '../tables/weapons.ts'
import type { Hit } from '../rolled-hit.ts'
import type { Golem } from './combatant.ts'
import { computeAttackOdds } from './odds.ts'
import { rollAttack } from './roll.ts'
import { AttackInput, AttackOdds, AttackResult } from './schema.ts'
import { prepareStrike, type Strike } from './strike.ts'

/** Example: `Rusty attacked with its mace: a hit for 11 damage`. */
function formatAttack(name: string, { attack }: Strike, result: AttackResult): string {
  const weapon = attack.weapon === UNARMED ? 'unarmed' : `with its ${attack.name.toLowerCase()}`
  return `${name} attacked ${weapon}: ${formatAttackOutcome(result)}`
}

function buildHit(
  { target }: Strike,
  { outcome, damage, injury }: AttackResult,
): (Hit & { injury?: string }) | undefined {
  if (!target || !damage) return undefined
  return {
    amount: damage,
    track: outcome === 'endurance' || outcome === 'grievous' ? 'endurance' : 'fatigue',
    ...(injury && target.canRecordInjury && { injury: injury.name }),
  }
}

/** `getKind` is a function because the kind's definition contains this action. */
export function createAttackAction<S extends Golem>(
  getKind: () => Kind,
  assertActive: (context: ActionContext<S>) => void,
): Action<S> {
  const action: Action<S, typeof AttackInput> = {
    type: 'attack',
    description:
      'Rolls one attack: the strike, the damage, and any grievous injury or fumble. A saved target takes the hit.',
    isOpenToMaster: true,
    input: AttackInput,
    result: AttackResult,
    example: { target: { defence: 16 }, situations: ['flank'] },
    odds: {
      schema: AttackOdds,
      compute: (context, input) => computeAttackOdds(prepareStrike(getKind(), context, input)),
      buildCard: (odds) => buildResultCard('Attack', 'Exact odds', AttackOdds, odds),
    },
    apply(context, input) {
      assertActive(context)
      const strike = prepareStrike(getKind(), context, input)
      const result = rollAttack(strike, context.dice, context.trace)
      const summary = formatAttack(context.name, strike, result)
      return { state: context.state, summary, result, hit: buildHit(strike, result) }
    },
  }
  return action
}
