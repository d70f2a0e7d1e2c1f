import type { AdeptTables } from '../tables/adepts.ts'
import { findBand, listBands } from '../tables/bands.ts'
import type { Tables } from '../tables/schema.ts'
import { PROGRESS_PER_FT, RATE_SCALE, type AdeptFigures, type AdeptState } from './schema.ts'

/** In FT an hour. */
function computeRecoveryRate(EN: number | undefined, recovery: AdeptTables['recovery']): number {
  const bands = listBands(recovery.bands, 'fromEN')
  const band = EN === undefined ? undefined : findBand(bands, EN)
  if (EN === undefined || !band) return recovery.FTPerHour
  const furtherBandCount =
    band === bands.at(-1) ? Math.floor((EN - band.from) / recovery.ENPerFurtherBand) : 0
  return Math.max(
    Math.min(recovery.minFTPerHour, recovery.FTPerHour),
    recovery.FTPerHour + band.row.FTPerHour + furtherBandCount * recovery.FTPerFurtherBand,
  )
}

export function normalizeState({ FT: fullFT }: AdeptFigures, state: AdeptState): AdeptState {
  const { FT = Infinity, recoveryProgress, ...stocks } = state
  if (fullFT === undefined) return stocks
  if (FT >= fullFT) return { FT: fullFT, ...stocks }
  return { FT, ...stocks, ...(recoveryProgress ? { recoveryProgress } : {}) }
}

export function advanceState(
  figures: AdeptFigures,
  state: AdeptState,
  seconds: number,
  { adepts }: Tables,
): AdeptState {
  if (state.FT === undefined || state.FT >= (figures.FT ?? 0)) return state
  const gain = seconds * Math.round(computeRecoveryRate(figures.EN, adepts.recovery) * RATE_SCALE)
  if (gain === 0) return state
  const progress = (state.recoveryProgress ?? 0) + gain
  return normalizeState(figures, {
    ...state,
    FT: state.FT + Math.floor(progress / PROGRESS_PER_FT),
    recoveryProgress: progress % PROGRESS_PER_FT,
  })
}
