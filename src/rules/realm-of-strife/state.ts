import { createConflictError } from '../../common/domain-error.ts'
import { advanceEffects, listEffectEndings, sumEffects } from '../effects.ts'
import { createDuration, HOUR, MAX_DURATION } from '../units/duration.ts'
import type { Condition, Upcoming } from '../kind.ts'
import { normalizeCommand } from './commands.ts'
import type { Sheet, State } from './schemas.ts'

export function createInitialState(sheet: Sheet): State {
  return {
    status: 'active',
    activeRemaining: sheet.activeDuration,
    restedSeconds: 0,
    master: null,
    wild: false,
    missingCommands: [],
    ...(sheet.hitPoints && { hitPoints: sheet.hitPoints }),
  }
}

export function assertNotDestroyed({ name, state }: { name: string; state: State }): void {
  if (state.status !== 'destroyed') return
  const detail = `${name} has \`status\` "destroyed". If that was a mistake, the GM can undo the event or set \`status\`.`
  throw createConflictError('destroyed', detail)
}

export function destroyObject(state: State): State {
  return { ...setPower(state, 'destroyed', 0), ...(state.hitPoints && { hitPoints: 0 }) }
}

/** Fuel is used last, so `fuelSeconds` falls only when it would exceed `activeSeconds`. */
export function setPower(
  { fuelSeconds = 0, ...state }: State,
  status: State['status'],
  activeSeconds: number,
  restedSeconds = 0,
): State {
  const remainingFuel = Math.min(fuelSeconds, activeSeconds)
  return {
    ...state,
    status,
    activeRemaining: createDuration(activeSeconds, HOUR),
    restedSeconds,
    ...(remainingFuel > 0 && { fuelSeconds: remainingFuel }),
  }
}

/** Returns the inactive state after `restedSeconds` of uninterrupted rest. */
export function applyRest(
  sheet: Sheet,
  state: State,
  remainingSeconds: number,
  restedSeconds: number,
): State {
  const completedRests = sheet.rests.filter(({ rest }) => rest.seconds <= restedSeconds)
  const fuelSeconds = Math.min(state.fuelSeconds ?? 0, remainingSeconds)
  const activeSeconds = Math.max(
    remainingSeconds,
    ...completedRests.map(({ grants }) => Math.min(grants.seconds + fuelSeconds, MAX_DURATION)),
  )
  const maxRestSeconds = sheet.rests.at(-1)!.rest.seconds
  return setPower(
    { ...state, fuelSeconds },
    'inactive',
    activeSeconds,
    Math.min(restedSeconds, maxRestSeconds),
  )
}

function advancePower(sheet: Sheet, state: State, seconds: number): State {
  if (seconds === 0 || state.status === 'destroyed') return state
  const remainingSeconds = state.activeRemaining.seconds
  if (state.status === 'active') {
    if (seconds < remainingSeconds) return setPower(state, 'active', remainingSeconds - seconds)
    return applyRest(sheet, state, 0, seconds - remainingSeconds)
  }
  const restedState = applyRest(sheet, state, remainingSeconds, state.restedSeconds + seconds)
  return restedState.restedSeconds === state.restedSeconds ? state : restedState
}

export function advanceState(sheet: Sheet, state: State, seconds: number): State {
  return advancePower(sheet, advanceEffects(state, seconds), seconds)
}

export function listUpcoming(_sheet: Sheet, state: State): Upcoming[] {
  const effectEndings = listEffectEndings(state)
  if (state.status !== 'active') return effectEndings
  const { seconds } = state.activeRemaining
  return [...effectEndings, { type: 'runs-down', seconds, phrase: 'runs down' }]
}

function computeLostHitPoints({ hitPoints = 0 }: Sheet, state: State): number {
  return hitPoints - (state.hitPoints ?? hitPoints)
}

/** A change of design neither destroys an object nor restores a destroyed one. */
function adaptHitPoints(state: State, from: Sheet, to: Sheet): State {
  const { hitPoints: _hitPoints, ...otherFields } = state
  if (to.hitPoints === undefined) return otherFields
  const hitPoints = Math.max(1, to.hitPoints - computeLostHitPoints(from, state))
  return { ...state, hitPoints: state.status === 'destroyed' ? 0 : hitPoints }
}

export function adaptStateToSheet(state: State, from: Sheet, to: Sheet): State {
  const missingKeys = new Set(state.missingCommands.map(normalizeCommand))
  const missingCommands = to.commands.filter(
    (command) => state.wild || missingKeys.has(normalizeCommand(command)),
  )
  const adapted = { ...adaptHitPoints(state, from, to), missingCommands }
  if (state.status !== 'inactive') return adapted
  return applyRest(to, adapted, state.activeRemaining.seconds, state.restedSeconds)
}

export function getCondition(sheet: Sheet, state: State): Condition {
  return {
    ...(state.hitPoints && { damage: { 'hit points': computeLostHitPoints(sheet, state) } }),
    // A wild construct lacks whichever commands its sheet has.
    flaws: state.wild
      ? []
      : state.missingCommands.map(
          (command) => `the loss of its command "${normalizeCommand(command)}"`,
        ),
    runningSeconds: state.activeRemaining.seconds,
  }
}

export function computeEffectiveSheet(sheet: Sheet, { missingCommands, effects }: State): Sheet {
  const { resistance, movement } = sheet
  const applyEffects = (value: number | null, figure: 'resistance' | 'speed'): number | null =>
    value === null ? null : Math.max(0, Number((value + sumEffects(effects, figure)).toFixed(2)))
  return {
    ...sheet,
    resistance: { ...resistance, amount: applyEffects(resistance.amount, 'resistance') },
    movement:
      movement.mode === 'carried'
        ? movement
        : { ...movement, speed: applyEffects(movement.speed, 'speed') },
    commands: sheet.commands.filter((command) => !missingCommands.includes(command)),
  }
}
