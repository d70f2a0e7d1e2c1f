/** Reads a golem of either kind as one side of an attack. */
import { createConflictError } from '../../../common/domain-error.ts'
import { MAX_LIST_ITEMS } from '../../../common/schema.ts'
import { getEffectiveSheet, type ConstructData } from '../../kind.ts'
import type { AttackTarget } from '../../action-types.ts'
import { hasBody } from '../binder-golem/state.ts'
import type { BinderGolem } from '../binder-golem/types.ts'
import type { FleshGolem } from '../flesh-golem/state.ts'

export type Golem = BinderGolem | FleshGolem

export interface Combatant {
  /** The effective sheet. */
  sheet: Golem['sheet']
  state: Golem['state']
  canBleed: boolean
  canRecordInjury: boolean
  canTakeDamage: boolean
}

function isKind<S extends Golem>(
  construct: ConstructData,
  kindId: S['sheet']['kind'],
): construct is ConstructData<S> {
  return construct.sheet.kind === kindId
}

export function readCombatant({
  kind,
  design,
  sheet,
  state,
}: Omit<AttackTarget, 'name'>): Combatant {
  const golem: ConstructData = { design, sheet: getEffectiveSheet(kind, { sheet, state }), state }
  if (isKind<BinderGolem>(golem, 'binder-golem')) {
    const { status, injuries } = golem.state
    return {
      ...golem,
      canBleed: false,
      canRecordInjury: injuries.length < MAX_LIST_ITEMS,
      canTakeDamage: status !== 'dead' && hasBody(status),
    }
  }
  if (isKind<FleshGolem>(golem, 'flesh-golem')) {
    const canTakeDamage = golem.state.status !== 'dead' && golem.state.EN !== null
    return { ...golem, canBleed: true, canRecordInjury: true, canTakeDamage }
  }
  throw new TypeError(`\`kind\` (${kind.id}) is not a DragonQuest kind.`)
}

export function readTarget(target: AttackTarget): Combatant {
  const combatant = readCombatant(target)
  if (combatant.canTakeDamage) return combatant
  const { status } = combatant.state
  if (status === 'active' || status === 'inactive' || status === 'unconscious') {
    const detail = `The target, ${target.name}, cannot take damage until the GM completes its design.`
    throw createConflictError('no-vitals', detail)
  }
  throw createConflictError(
    status,
    `The target, ${target.name}, cannot take damage (\`status\` is "${status}").`,
  )
}
