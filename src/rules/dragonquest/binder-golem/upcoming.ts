import { listEffectEndings } from '../../effects.ts'
import type { Upcoming } from '../../kind.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { computeSecondsUntilDriedOut, hasBody, type BinderState } from './state.ts'

/** Omits whatever an earlier terminal status prevents. Drying out has priority at an equal time. */
export function listUpcoming(sheet: BinderSheet, state: BinderState): Upcoming[] {
  const upcoming = listEffectEndings(state)
  if (!hasBody(state.status)) return upcoming

  const dryingSeconds = computeSecondsUntilDriedOut(sheet, state)
  const runningSeconds = state.activeRemaining.seconds
  const stopsFirst = runningSeconds > 0 && runningSeconds < dryingSeconds
  if (state.possessor) {
    const seconds = Math.min(state.possessor.remaining.seconds, runningSeconds, dryingSeconds)
    const phrase = `is no longer possessed by ${state.possessor.name}`
    upcoming.push({ type: 'possession-ends', seconds, phrase })
  }
  if (stopsFirst && sheet.instant) {
    return [...upcoming, { type: 'collapses', seconds: runningSeconds, phrase: 'collapses' }]
  }
  if (stopsFirst) upcoming.push({ type: 'runs-down', seconds: runningSeconds, phrase: 'runs down' })
  if (Number.isFinite(dryingSeconds)) {
    upcoming.push({ type: 'dries-out', seconds: dryingSeconds, phrase: 'dries out' })
  }
  return upcoming
}
