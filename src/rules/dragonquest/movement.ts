import { citeCell, type BreakdownBuilder } from '../calculation-trace.ts'
import { findBand, listBands } from './tables/bands.ts'
import type { Tables } from './tables/schema.ts'

/** Adds the TMR for `AG` from the `movement` table, extrapolated above its last band. */
export function addMovement(
  TMR: BreakdownBuilder,
  AG: number,
  { movement }: Tables,
): BreakdownBuilder {
  const bands = listBands(movement.bands, 'fromAG')
  const band = findBand(bands, AG)
  if (!band) return TMR.add('Too little AG to move', 0)
  TMR.add('From AG', band.row.TMR, citeCell(band.row, 'TMR'), citeCell(band.row, 'fromAG'))
  if (band !== bands.at(-1)) return TMR
  const extraTMR = Math.floor((AG - band.from) / movement.AGPerFurtherTMR)
  return TMR.addIfNonZero('AG beyond the table', extraTMR, citeCell(movement, 'AGPerFurtherTMR'))
}
