import { Type, type Static } from 'typebox'
import { createValidationError } from '../../../common/domain-error.ts'
import {
  defineEnum,
  defineList,
  defineStrictObject,
  defineNullable,
} from '../../../common/schema.ts'
import { advanceEffects, normalizeEffects } from '../../effects.ts'
import type { Condition } from '../../kind.ts'
import { modifierFields } from '../effective-figures.ts'
import { adaptEquipment } from '../equipment/state.ts'
import { Instruction } from '../instructions.ts'
import type { Ruling } from '../rulings.ts'
import type { Tables } from '../tables/schema.ts'
import {
  preserveDamage,
  CurrentEN,
  CurrentFT,
  recoverFT,
  assertAtMostFull,
  SecondsSinceRecovery,
  type Vitals,
} from '../wounds.ts'
import type { FleshDesign } from './design.ts'
import type { FleshSheet } from './sheet-schema.ts'

export const FleshState = defineStrictObject({
  status: defineEnum(['active', 'unconscious', 'dead']),
  FT: defineNullable(CurrentFT, 'Null, as is EN, unless its sheet has both.'),
  EN: defineNullable(CurrentEN),
  secondsSinceRecovery: SecondsSinceRecovery,
  instructions: Type.Optional(defineList(Instruction, 'Its standing orders, oldest first.')),
  ...modifierFields,
})
export type FleshState = Static<typeof FleshState>

export const FleshOverride = Type.Partial(FleshState, { additionalProperties: false })
type FleshOverride = Static<typeof FleshOverride>

export interface FleshGolem {
  tables: Tables
  ruling: Ruling
  design: FleshDesign
  sheet: FleshSheet
  state: FleshState
  override: FleshOverride
}

/** Undefined if `FT` or `EN` is null, which occurs when no donor supplies it. */
export function getVitals({ FT, EN }: Pick<FleshState, 'FT' | 'EN'>): Vitals | undefined {
  return FT === null || EN === null ? undefined : { FT, EN }
}

/** Derives `status` from `EN`. `dead` persists until the GM overrides it. */
function normalizeVitals({ stats, toughness }: FleshSheet, state: FleshState): FleshState {
  const vitals = getVitals(state)
  if (!vitals || !toughness) return { ...state, FT: null, EN: null, secondsSinceRecovery: 0 }
  const isDead = state.status === 'dead' || vitals.EN < toughness.deathBelowEN
  const statusIfAlive = vitals.EN < 1 ? 'unconscious' : 'active'
  const status = isDead ? 'dead' : statusIfAlive
  const isRecovering = status === 'active' && vitals.FT !== stats.FT
  return { ...state, status, secondsSinceRecovery: isRecovering ? state.secondsSinceRecovery : 0 }
}

export function normalizeState(sheet: FleshSheet, state: FleshState): FleshState {
  const nextState = normalizeVitals(sheet, state)
  if (nextState.status === 'dead' || nextState.instructions?.length === 0)
    delete nextState.instructions
  return nextState
}

export function createInitialState(sheet: FleshSheet): FleshState {
  return normalizeState(sheet, {
    status: 'active',
    FT: sheet.stats.FT,
    EN: sheet.stats.EN,
    secondsSinceRecovery: 0,
  })
}

function advanceRecovery(sheet: FleshSheet, state: FleshState, seconds: number): FleshState {
  const { FT, secondsSinceRecovery } = state
  if (seconds === 0 || state.status !== 'active' || FT === null || FT === sheet.stats.FT)
    return state
  const recovered = recoverFT(
    { FT, secondsSinceRecovery },
    sheet.stats.FT!,
    sheet.toughness!,
    seconds,
  )
  return normalizeState(sheet, { ...state, ...recovered })
}

export function advanceState(sheet: FleshSheet, state: FleshState, seconds: number): FleshState {
  return advanceRecovery(sheet, advanceEffects(state, seconds), seconds)
}

export function adaptStateToSheet(
  state: FleshState,
  from: FleshSheet,
  to: FleshSheet,
  tables: Tables,
): FleshState {
  const [current, before, after] = [state, from.stats, to.stats].map(getVitals)
  const vitals = current && before && after ? preserveDamage(current, before, after) : after
  return normalizeState(to, { ...adaptEquipment(state, to.combat, tables), ...vitals })
}

export function overrideState(
  sheet: FleshSheet,
  state: FleshState,
  values: FleshOverride,
): FleshState {
  const full = getVitals(sheet.stats)
  for (const key of ['FT', 'EN'] as const) {
    if (values[key] !== undefined && (values[key] === null) !== !full) {
      const hint = full
        ? 'Set it to a number.'
        : "Set both `FT` and `EN` in its donors' `stats` first."
      throw createValidationError(
        'contradictory-state',
        `/${key}`,
        `\`${key}\` (${values[key]}) must be null if and only if the sheet lacks FT or EN. ${hint}`,
      )
    }
    if (full) assertAtMostFull(key, values[key], full[key])
  }
  const isKnockedOut =
    values.status === 'unconscious' && state.EN !== null && state.status !== 'unconscious'
  const nextState = normalizeState(
    sheet,
    normalizeEffects({ ...state, ...(isKnockedOut && { EN: 0 }), ...values }),
  )
  if (values.status === undefined || values.status === nextState.status) return nextState
  const detail = `\`status\` ("${values.status}") contradicts \`EN\` (${nextState.EN}), which implies "${nextState.status}". Set \`EN\` to match.`
  throw createValidationError('contradictory-state', '/status', detail)
}

export function getCondition({ stats }: FleshSheet, state: FleshState): Condition {
  const [current, full] = [state, stats].map(getVitals)
  return current && full ? { damage: { FT: full.FT - current.FT, EN: full.EN - current.EN } } : {}
}
