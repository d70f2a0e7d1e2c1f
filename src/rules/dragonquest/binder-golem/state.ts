import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineStrictObject,
  describeSchema,
  defineList,
  defineNullable,
  defineInteger,
  defineText,
} from '../../../common/schema.ts'
import { advanceEffects } from '../../effects.ts'
import type { Condition } from '../../kind.ts'
import { DAY, createDuration, Duration, HOUR } from '../../units/duration.ts'
import { defineScore } from '../characteristics.ts'
import { modifierFields } from '../effective-figures.ts'
import { adaptEquipment } from '../equipment/state.ts'
import { Instruction } from '../instructions.ts'
import type { Tables } from '../tables/schema.ts'
import { preserveDamage, CurrentEN, CurrentFT, recoverFT, SecondsSinceRecovery } from '../wounds.ts'
import { isUsableKind, RankedAbility } from './abilities.ts'
import { computeEffectiveSheet } from './effective-sheet.ts'
import { OngoingExposures, retainExposures } from './exposure.ts'
import type { BinderSheet } from './sheet-schema.ts'

export const Possessor = defineStrictObject({
  name: defineText(),
  crafterId: Type.Optional(defineText('The crafter who loses the FT, if one possesses it.')),
  WP: defineNullable(defineScore(), 'Each of the four scores is null if it was not given.'),
  MA: defineNullable(defineScore()),
  PC: defineNullable(defineScore()),
  magicResistance: defineNullable(defineScore()),
  remaining: Duration,
  abilities: Type.Optional(
    defineList(
      RankedAbility,
      "The adept's ranks in what the golem is attuned to, if they were given.",
    ),
  ),
})
export type Possessor = Static<typeof Possessor>

const DerivedFromAG = defineInteger(
  0,
  100_000,
  'The current value, which is derived from the current AG, and any possessor, equipment and effects.',
)

export const BinderState = defineStrictObject({
  status: defineEnum(['inactive', 'active', 'dead', 'dried-out', 'collapsed', 'stored']),
  FT: CurrentFT,
  EN: CurrentEN,
  AG: defineScore('Agility left. Clay loses it as it dries.'),
  TMR: DerivedFromAG,
  defence: DerivedFromAG,
  initiative: DerivedFromAG,
  unarmedStrikeChance: DerivedFromAG,
  master: defineNullable(defineText(), 'Whoever last activated it.'),
  activeRemaining: describeSchema(
    Duration,
    'The time until it deactivates. For an instant golem, it is the time until it collapses, whether or not it is active.',
  ),
  keptMoist: Type.Boolean({ description: 'Someone is keeping it from drying.' }),
  instructions: defineList(Instruction, 'Its standing orders, oldest first.'),
  injuries: defineList(defineText(), 'Grievous injuries. Each takes a repair of its own.'),
  possessor: defineNullable(Possessor, 'The adept whose mind is in it.'),
  secondsSinceRecovery: SecondsSinceRecovery,
  secondsSinceDrying: defineInteger(
    0,
    DAY - 1,
    'The time since it last lost AG by drying, or was moistened.',
  ),
  exposure: Type.Optional(OngoingExposures),
  ...modifierFields,
})
export type BinderState = Static<typeof BinderState>
type Status = BinderState['status']

type UnnormalizedState = Omit<BinderState, 'TMR' | 'defence' | 'initiative' | 'unarmedStrikeChance'>

export const createActiveDuration = (seconds: number): Duration => createDuration(seconds, HOUR)
export const canDryOut = (sheet: BinderSheet): boolean => sheet.agility.lostPerDryDay > 0
export const isTerminalStatus = (status: Status): status is 'dried-out' | 'collapsed' =>
  status === 'dried-out' || status === 'collapsed'
/** False before a stored golem forms, and after a golem is ruined. */
export const hasBody = (status: Status): boolean => status !== 'stored' && !isTerminalStatus(status)

function computeStatus(
  sheet: BinderSheet,
  { status, EN, AG, activeRemaining }: UnnormalizedState,
): Status {
  if (status === 'stored' && sheet.instant && sheet.instant.storage !== 'cast') return 'stored'
  const hasTime = activeRemaining.seconds > 0
  if (canDryOut(sheet) && (status === 'dried-out' || AG < 1)) return 'dried-out'
  if (sheet.instant && (status === 'collapsed' || !hasTime)) return 'collapsed'
  if (status === 'dead' || EN < sheet.toughness.deathBelowEN) return 'dead'
  return status === 'active' && EN >= 1 && hasTime ? 'active' : 'inactive'
}

function retainUsableAbilities(
  { attunements, possession }: BinderSheet,
  possessor: Possessor,
): Possessor {
  if (!possessor.abilities) return possessor
  const abilities = possessor.abilities.filter(
    ({ name, kind }) =>
      isUsableKind(kind, possession.allowsCasting) &&
      attunements.some((attunement) => attunement.kind === kind && attunement.name === name),
  )
  return { ...possessor, abilities }
}

/** Recomputes `status`, the fields that it resets, and the fields derived from the effective sheet. */
export function normalizeState(sheet: BinderSheet, state: UnnormalizedState): BinderState {
  const status = computeStatus(sheet, state)
  const isActive = status === 'active'
  const keepsTime = isActive || (sheet.instant && hasBody(status))
  const canDry = canDryOut(sheet) && hasBody(status)
  const AG = status === 'dried-out' ? 0 : state.AG
  const possessor =
    isActive && state.possessor?.remaining.seconds
      ? retainUsableAbilities(sheet, state.possessor)
      : null
  const { equipment, effects } = state
  const { stats, combat } = computeEffectiveSheet(sheet, { AG, possessor, equipment, effects })
  const exposure = (isActive || status === 'inactive') && retainExposures(sheet, state.exposure)
  return {
    status,
    FT: state.FT,
    EN: state.EN,
    AG,
    TMR: stats.TMR,
    defence: combat.defence,
    initiative: combat.initiative,
    unarmedStrikeChance: combat.attacks[0]!.strikeChance,
    master: state.master,
    activeRemaining: createActiveDuration(keepsTime ? state.activeRemaining.seconds : 0),
    keptMoist: canDry && state.keptMoist,
    instructions: isActive ? state.instructions : [],
    injuries: state.injuries,
    possessor,
    secondsSinceRecovery: isActive ? state.secondsSinceRecovery : 0,
    secondsSinceDrying: canDry && !state.keptMoist ? state.secondsSinceDrying : 0,
    ...(exposure && { exposure }),
    ...(equipment && { equipment }),
    ...(effects && { effects }),
  }
}

/** An investment that names its master has already been triggered. */
function getInitialStatus({ instant }: BinderSheet): Status {
  if (!instant) return 'inactive'
  const { storage, master } = instant
  return storage === 'warded' || (storage === 'invested' && master === null) ? 'stored' : 'active'
}

export function createInitialState(sheet: BinderSheet): BinderState {
  return normalizeState(sheet, {
    status: getInitialStatus(sheet),
    FT: sheet.stats.FT,
    EN: sheet.stats.EN,
    AG: sheet.stats.AG,
    master: sheet.instant?.master ?? null,
    activeRemaining: sheet.activeDuration,
    keptMoist: false,
    instructions: [],
    injuries: [],
    possessor: null,
    secondsSinceRecovery: 0,
    secondsSinceDrying: 0,
  })
}

/** Infinity if the golem is not drying. */
export function computeSecondsUntilDriedOut(sheet: BinderSheet, state: BinderState): number {
  if (!canDryOut(sheet) || state.keptMoist) return Infinity
  return Math.ceil(state.AG / sheet.agility.lostPerDryDay) * DAY - state.secondsSinceDrying
}

function advanceBody(sheet: BinderSheet, state: BinderState, seconds: number): BinderState {
  const { lostPerDryDay } = sheet.agility
  const { possessor, secondsSinceDrying } = state
  const remainingSeconds = state.activeRemaining.seconds
  const isDrying = canDryOut(sheet) && !state.keptMoist
  const isStatic = !isDrying && remainingSeconds === 0 && !state.exposure
  if (seconds === 0 || !hasBody(state.status) || isStatic) return state

  // `dried-out` and `collapsed` are terminal, so time after either has no effect.
  const elapsedSeconds = Math.min(
    seconds,
    computeSecondsUntilDriedOut(sheet, state),
    sheet.instant ? remainingSeconds : Infinity,
  )
  const runningSeconds = Math.min(elapsedSeconds, remainingSeconds)
  const dryingSeconds = isDrying ? secondsSinceDrying + elapsedSeconds : 0

  return normalizeState(sheet, {
    ...state,
    ...(state.status === 'active' &&
      recoverFT(state, sheet.stats.FT, sheet.toughness, runningSeconds)),
    AG: state.AG - Math.floor(dryingSeconds / DAY) * lostPerDryDay,
    secondsSinceDrying: dryingSeconds % DAY,
    exposure: retainExposures(sheet, state.exposure, elapsedSeconds),
    activeRemaining: createActiveDuration(remainingSeconds - runningSeconds),
    possessor: possessor && {
      ...possessor,
      remaining: createActiveDuration(Math.max(0, possessor.remaining.seconds - elapsedSeconds)),
    },
  })
}

export function advanceState(sheet: BinderSheet, state: BinderState, seconds: number): BinderState {
  const nextState = advanceEffects(state, seconds)
  return advanceBody(sheet, nextState === state ? state : normalizeState(sheet, nextState), seconds)
}

export function adaptStateToSheet(
  state: BinderState,
  from: BinderSheet,
  to: BinderSheet,
  tables: Tables,
): BinderState {
  const lostAG = canDryOut(from) === canDryOut(to) ? from.stats.AG - state.AG : 0
  const becomesInstant = to.instant && !from.instant
  const isUnstarted = becomesInstant || state.status === 'stored'
  const remainingSeconds = isUnstarted ? Infinity : state.activeRemaining.seconds
  return normalizeState(to, {
    ...adaptEquipment(state, to.combat, tables),
    ...preserveDamage(state, from.stats, to.stats),
    // Only time dries a golem out, so a design change leaves `AG` at 1 or more.
    AG: Math.max(canDryOut(to) ? 1 : 0, to.stats.AG - lostAG),
    activeRemaining: createActiveDuration(Math.min(remainingSeconds, to.activeDuration.seconds)),
  })
}

export function getCondition({ stats }: BinderSheet, state: BinderState): Condition {
  return {
    damage: { FT: stats.FT - state.FT, EN: stats.EN - state.EN, AG: stats.AG - state.AG },
    runningSeconds: state.activeRemaining.seconds,
  }
}
