import { createConflictError, createValidationError } from '../../common/domain-error.ts'
import { advanceEffects, normalizeEffects } from '../effects.ts'
import type { Condition } from '../kind.ts'
import { ROUND } from '../units/duration.ts'
import type { Sheet, State } from './schemas.ts'
import { readWeapons } from './weapon-input.ts'
import type { Shield, Weapon } from './weapon-schemas.ts'
import { assertAtMostMaximum } from '../hit-points.ts'

export function createInitialState({ hitPoints }: Sheet): State {
  return { status: 'active', hitPoints, healingSeconds: 0, repairDay: null, repairedThatDay: 0 }
}

export function assertNotDestroyed({ name, state }: { name: string; state: State }): void {
  if (state.status !== 'destroyed') return
  throw createConflictError(
    'destroyed',
    `${name} has \`status\` "destroyed", and a construct cannot be resurrected. ` +
      'If that was a mistake, the GM can undo the event or set `hitPoints`.',
  )
}

/** Omits `weapons` and `shield` if they are unused. */
export function setEquipment(
  { weapons: _weapons, shield: _shield, ...state }: State,
  weapons: Weapon[],
  shield: Shield | undefined,
): State {
  return { ...state, ...(weapons.length > 0 && { weapons }), ...(shield && { shield }) }
}

function isHealing(sheet: Sheet, hitPoints: number): boolean {
  return sheet.fastHealing > 0 && hitPoints > 0 && hitPoints < sheet.hitPoints
}

/** Also updates `status` and `healingSeconds`, which depend on `hitPoints`. */
export function setHitPoints(sheet: Sheet, state: State, hitPoints: number): State {
  return {
    ...state,
    status: hitPoints > 0 ? 'active' : 'destroyed',
    hitPoints,
    healingSeconds: isHealing(sheet, hitPoints) ? state.healingSeconds : 0,
  }
}

function advanceHealing(sheet: Sheet, state: State, seconds: number): State {
  if (seconds === 0 || !isHealing(sheet, state.hitPoints)) return state
  const healingSeconds = state.healingSeconds + seconds
  const healedHitPoints = state.hitPoints + Math.floor(healingSeconds / ROUND) * sheet.fastHealing
  const stateWithRemainder = { ...state, healingSeconds: healingSeconds % ROUND }
  return setHitPoints(sheet, stateWithRemainder, Math.min(healedHitPoints, sheet.hitPoints))
}

export function advanceState(sheet: Sheet, state: State, seconds: number): State {
  return advanceHealing(sheet, advanceEffects(state, seconds), seconds)
}

export function overrideState(sheet: Sheet, state: State, values: Partial<State>): State {
  const defaultHitPoints = { active: Math.max(1, state.hitPoints), destroyed: 0 }
  const { hitPoints = defaultHitPoints[values.status ?? state.status] } = values
  assertAtMostMaximum(hitPoints, sheet.hitPoints)
  const merged = normalizeEffects({ ...state, ...values })
  const equipped = setEquipment(
    merged,
    readWeapons(merged.weapons ?? [], '/weapons'),
    merged.shield,
  )
  const next = setHitPoints(sheet, equipped, hitPoints)
  if (values.status && values.status !== next.status) {
    const detail = `\`status\` ("${values.status}") contradicts \`hitPoints\` (${hitPoints}), which implies "${next.status}". Set only one of them.`
    throw createValidationError('contradictory-state', '/status', detail)
  }
  return next
}

/** A change of design neither destroys a construct nor restores a destroyed one. */
export function adaptStateToSheet(state: State, from: Sheet, to: Sheet): State {
  if (state.status === 'destroyed') return state
  const damage = from.hitPoints - state.hitPoints
  return setHitPoints(to, state, Math.max(1, to.hitPoints - damage))
}

export function getCondition(sheet: Sheet, state: State): Condition {
  // A destroyed construct stays at 0 hit points under any sheet.
  if (state.status === 'destroyed') return {}
  return { damage: { 'hit points': sheet.hitPoints - state.hitPoints } }
}
