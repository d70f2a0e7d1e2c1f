/** Checks a flesh golem whose sheet comes from a request. */
import { assertSheetField } from '../../sheet-checks.ts'
import { assertPlayableFigures } from '../playable-figures.ts'
import type { FleshSheet } from './sheet-schema.ts'
import { getVitals } from './state.ts'

export function assertPlayable(sheet: FleshSheet): void {
  const { stats, combat, toughness } = sheet
  assertPlayableFigures(sheet)
  assertSheetField(
    !toughness === !getVitals(stats),
    'toughness',
    'be null if and only if `stats` lacks FT or EN',
  )
  assertSheetField(
    !combat || ![stats.PS, stats.MD, stats.AG, stats.PC, stats.WP].includes(null),
    'combat',
    'be null if `stats` lacks PS, MD, AG, PC or WP',
  )
}
