import { isDeepStrictEqual } from 'node:util'
import { Type, type Static } from 'typebox'
import { normalizePersonName } from '../../../common/names.ts'
import { createValidationError } from '../../../common/domain-error.ts'
import { defineStrictObject, defineNullable } from '../../../common/schema.ts'
import { normalizeEffects } from '../../effects.ts'
import { DurationInput, readDuration, type Duration } from '../../units/duration.ts'
import { assertAtMostFull } from '../wounds.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { BinderState, Possessor, createActiveDuration, normalizeState } from './state.ts'

export const BinderOverride = Type.Partial(
  defineStrictObject({
    ...BinderState.properties,
    activeRemaining: DurationInput,
    possessor: defineNullable(
      defineStrictObject({ ...Possessor.properties, remaining: DurationInput }),
    ),
  }),
  { additionalProperties: false },
)
export type BinderOverride = Static<typeof BinderOverride>

const DERIVED_FROM_AG_HINT =
  'It is derived from `AG`, `equipment` and `effects`: change one of them, or adjust the design.'
const REQUIRES_ACTIVE_HINT = 'It requires an active golem: also set `status` to "active".'
const REQUIRES_DRYING_HINT = 'It requires a golem that can still dry out.'

const HINTS: Partial<Record<keyof BinderState, string>> = {
  status:
    '"active" requires `EN` of at least 1 and `activeRemaining` above 0. A living golem requires `EN` of at least `toughness.deathBelowEN`. "dried-out" requires a type that dries, "collapsed" an instant golem, and "stored" an invested or warded one. Set `EN`, `AG` or `activeRemaining` to match.',
  AG: 'A dried-out golem has `AG` 0: also set `status`.',
  TMR: DERIVED_FROM_AG_HINT,
  defence: DERIVED_FROM_AG_HINT,
  initiative: DERIVED_FROM_AG_HINT,
  unarmedStrikeChance: DERIVED_FROM_AG_HINT,
  keptMoist: REQUIRES_DRYING_HINT,
  secondsSinceDrying: REQUIRES_DRYING_HINT,
  possessor:
    "It requires an active golem, `possessor.remaining` above 0, and `possessor.abilities` that are among the sheet's `attunements` and usable.",
  exposure:
    "It requires a living golem, a hazard in the sheet's `exposure`, and `remainderSeconds` below that hazard's `everySeconds`.",
}

function readActiveDuration(input: DurationInput, pointer: string): Duration {
  return createActiveDuration(readDuration(input, pointer))
}

function readOverrides(values: BinderOverride, sheet: BinderSheet): Partial<BinderState> {
  const { activeRemaining, possessor, master } = values
  const overrides = { ...normalizeEffects(values) } as Partial<BinderState>
  for (const key of ['FT', 'EN', 'AG'] as const)
    assertAtMostFull(key, values[key], sheet.stats[key])
  if (isDeepStrictEqual(values.exposure, {})) overrides.exposure = undefined
  if (values.effects && !overrides.effects) overrides.effects = undefined
  if (master) overrides.master = normalizePersonName(master)
  if (possessor) {
    overrides.possessor = {
      ...possessor,
      remaining: readActiveDuration(possessor.remaining, '/possessor/remaining'),
    }
  }
  if (activeRemaining === undefined) return overrides
  overrides.activeRemaining = readActiveDuration(activeRemaining, '/activeRemaining')
  if (overrides.activeRemaining.seconds <= sheet.activeDuration.seconds) return overrides
  const detail = `\`activeRemaining\` (${overrides.activeRemaining.text}) must not exceed the sheet's \`activeDuration\` (${sheet.activeDuration.text}).`
  throw createValidationError('out-of-bounds', '/activeRemaining', detail)
}

/** The values that a partial override implies for the fields that it omits. */
function getImpliedOverrides(
  overrides: Partial<BinderState>,
  state: BinderState,
  sheet: BinderSheet,
): Partial<BinderState> {
  if (overrides.status === undefined) {
    const impliesActivation =
      overrides.activeRemaining?.seconds && state.status === 'inactive' && !sheet.instant
    return impliesActivation ? { status: 'active' } : {}
  }
  return {
    ...(state.activeRemaining.seconds === 0 && { activeRemaining: sheet.activeDuration }),
    ...(state.status === 'dried-out' && { AG: sheet.stats.AG }),
  }
}

export function overrideState(
  sheet: BinderSheet,
  state: BinderState,
  values: BinderOverride,
): BinderState {
  const overrides = readOverrides(values, sheet)
  const nextState = normalizeState(sheet, {
    ...state,
    ...getImpliedOverrides(overrides, state, sheet),
    ...overrides,
  })
  for (const key of Object.keys(overrides) as (keyof BinderState)[]) {
    // A client may post a fetched state with one edit, so unchanged fields may be recomputed.
    const isUnchanged = key !== 'status' && isDeepStrictEqual(overrides[key], state[key])
    if (isUnchanged || isDeepStrictEqual(overrides[key], nextState[key])) continue
    const detail = `\`${key}\` (${JSON.stringify(values[key])}) contradicts the rest of the state. ${HINTS[key] ?? REQUIRES_ACTIVE_HINT}`
    throw createValidationError('contradictory-state', `/${key}`, detail)
  }
  return nextState
}
