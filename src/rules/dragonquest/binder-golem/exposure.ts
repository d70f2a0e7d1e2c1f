/** The part of a hazard's interval that carries over from one `expose` action to the next. */
import { Type, type Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import { defineInteger, defineStrictObject } from '../../../common/schema.ts'
import { HOUR, MAX_DURATION } from '../../units/duration.ts'
import { HAZARDS } from '../tables/golem-type.ts'
import type { BinderSheet } from './sheet-schema.ts'

const OngoingExposure = defineStrictObject({
  remainderSeconds: defineInteger(
    0,
    HOUR - 1,
    'The exposure time that counts towards the next hit.',
  ),
  endsInSeconds: defineInteger(
    0,
    MAX_DURATION,
    'How far the clock can advance before the exposure is over.',
  ),
})
type OngoingExposure = Static<typeof OngoingExposure>

export const OngoingExposures = defineStrictObject(
  buildRecord(HAZARDS, () => Type.Optional(OngoingExposure)),
  'The hazards that it is in, if any.',
)
export type OngoingExposures = Static<typeof OngoingExposures>

/** Adds `seconds` to an exposure, and counts the intervals of `everySeconds` that they complete. */
export function extendExposure(
  previous: OngoingExposure | undefined,
  seconds: number,
  everySeconds: number,
): { intervalCount: number; exposure: OngoingExposure } {
  const totalSeconds = (previous?.remainderSeconds ?? 0) + seconds
  return {
    intervalCount: Math.floor(totalSeconds / everySeconds),
    exposure: {
      remainderSeconds: totalSeconds % everySeconds,
      endsInSeconds: Math.min((previous?.endsInSeconds ?? 0) + seconds, MAX_DURATION),
    },
  }
}

/** Returns the exposures that still harm `sheet` after `elapsedSeconds`, or undefined if none does. */
export function retainExposures(
  sheet: BinderSheet,
  exposures: OngoingExposures | undefined,
  elapsedSeconds = 0,
): OngoingExposures | undefined {
  if (!exposures) return undefined
  let retained: OngoingExposures | undefined
  for (const hazard of HAZARDS) {
    const exposure = exposures[hazard]
    const everySeconds = sheet.exposure[hazard]?.everySeconds
    if (!exposure || !everySeconds || exposure.endsInSeconds < elapsedSeconds) continue
    retained ??= {}
    retained[hazard] = {
      remainderSeconds: Math.min(exposure.remainderSeconds, everySeconds - 1),
      endsInSeconds: exposure.endsInSeconds - elapsedSeconds,
    }
  }
  return retained
}
