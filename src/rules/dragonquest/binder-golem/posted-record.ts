/** Checks a Binder golem whose sheet and state come from a request. */
import { assertSheetField, assertSheetRange } from '../../sheet-checks.ts'
import { MAX_DURATION, MINUTE } from '../../units/duration.ts'
import { assertPlayableFigures } from '../playable-figures.ts'
import { MAX_SCORE } from '../characteristics.ts'
import type { BinderSheet } from './sheet-schema.ts'
import type { BinderState } from './state.ts'

export function assertPlayable(sheet: BinderSheet): void {
  const { stats, combat, agility, activeDuration, possession } = sheet
  assertPlayableFigures(sheet)
  // Drying subtracts AG from both, and a possessor replaces the PC.
  assertSheetField(combat.defence >= stats.AG, 'combat.defence', 'be at least `stats.AG`')
  assertSheetField(
    combat.initiative >= stats.AG + stats.PC,
    'combat.initiative',
    'be at least `stats.AG` plus `stats.PC`',
  )
  assertSheetField(
    agility.TMRByAG.length > stats.AG,
    'agility.TMRByAG',
    `have an item for each AG from 0 to ${stats.AG}`,
  )
  for (const [index, TMR] of agility.TMRByAG.entries())
    assertSheetRange(TMR, `agility.TMRByAG.${index}`, 0, MAX_SCORE)
  assertSheetRange(activeDuration.seconds, 'activeDuration.seconds', 0, MAX_DURATION)
  for (const field of ['minutes', 'minutesPerRank'] as const)
    assertSheetRange(possession[field], `possession.${field}`, 0, MAX_DURATION / MINUTE)
}

export function detachState(state: BinderState): BinderState {
  if (!state.possessor) return state
  const { crafterId: _crafterId, ...possessor } = state.possessor
  return { ...state, possessor }
}
