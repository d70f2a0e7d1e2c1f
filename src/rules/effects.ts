/**
 * Effects are named changes to figures, with an optional duration that the clock ends. A kind stores
 * them in `state.effects`, calls `advanceEffects` whatever its status, and adds `sumEffects` to each
 * figure of its effective sheet. Its `redactor` withholds them, because a name is free text.
 */
import { Type, type TUnsafe } from 'typebox'
import { formatSigned } from '../common/format.ts'
import { computeNameKey } from '../common/names.ts'
import { defineInteger, defineStrictObject, defineText, describeSchema } from '../common/schema.ts'
import type { Step } from './calculation-trace.ts'
import { formatLabel, formatKey } from './card.ts'
import type { Upcoming } from './kind.ts'
import { createDuration, Duration } from './units/duration.ts'

export const MAX_EFFECTS = 20
/** The largest change that one effect makes to one figure, in either direction. */
const MAX_EFFECT_CHANGE = 1000

export type EffectChanges<Figure extends string> = Partial<Record<Figure, number>>

export interface Effect<Figure extends string = string> {
  name: string
  changes: EffectChanges<Figure>
  /** The id of the only weapon that it changes. */
  weapon?: string
  /** Absent if it lasts until it is dispelled. */
  remaining?: Duration
}

export interface StateWithEffects<Figure extends string = string> {
  effects?: Effect<Figure>[]
}

/** Maps each figure that an effect can change to its description. */
export type FigureDescriptions<Figure extends string> = Record<Figure, string>

export function defineChanges<Figure extends string>(
  figures: FigureDescriptions<Figure>,
): TUnsafe<EffectChanges<Figure>> {
  const fields = Object.entries<string>(figures).map(([figure, description]) => [
    figure,
    Type.Optional(defineInteger(-MAX_EFFECT_CHANGE, MAX_EFFECT_CHANGE, description)),
  ])
  const aliases = 'defence' in figures ? { defense: 'defence' } : undefined
  return Type.Unsafe(
    defineStrictObject(Object.fromEntries(fields), 'What it adds to each figure.', { aliases }),
  )
}

/** The schema of `state.effects`, which is absent instead of empty. */
export function defineEffects<Figure extends string>(
  figures: FigureDescriptions<Figure>,
): TUnsafe<Effect<Figure>[]> {
  const effect = defineStrictObject({
    name: defineText(),
    changes: defineChanges(figures),
    weapon: Type.Optional(defineText('The only weapon that it changes.')),
    remaining: Type.Optional(describeSchema(Duration, 'Absent if it lasts until it is dispelled.')),
  })
  return Type.Unsafe(
    Type.Array(effect, { maxItems: MAX_EFFECTS, description: 'Its effects, oldest first.' }),
  )
}

/** Returns `state` with `effects`, or without the field if `effects` is empty. */
export function replaceEffects<State extends StateWithEffects>(
  state: State,
  effects: NonNullable<State['effects']>,
): State {
  const nextState = { ...state, effects }
  if (effects.length === 0) Reflect.deleteProperty(nextState, 'effects')
  return nextState
}

/** Returns an empty list if `effect` expires within `seconds`. */
function subtractSeconds(effect: Effect, seconds: number): Effect[] {
  if (!effect.remaining) return [effect]
  const remainingSeconds = effect.remaining.seconds - seconds
  return remainingSeconds > 0 ? [{ ...effect, remaining: createDuration(remainingSeconds) }] : []
}

/** Additive in `seconds`. Returns the same `state` object unless an effect has a duration. */
export function advanceEffects<State extends StateWithEffects>(
  state: State,
  seconds: number,
): State {
  if (seconds === 0 || !state.effects?.some(({ remaining }) => remaining)) return state
  const effects = state.effects.flatMap((effect) => subtractSeconds(effect, seconds))
  return replaceEffects<State>(state, effects)
}

/** The effects that `advanceEffects` will end. */
export function listEffectEndings({ effects = [] }: StateWithEffects): Upcoming[] {
  return effects.flatMap(({ name, remaining }): Upcoming[] =>
    remaining
      ? [{ type: 'effect-ends', seconds: remaining.seconds, phrase: `loses the effect ${name}` }]
      : [],
  )
}

/** One step for each effect on `figure`, labelled with its name: those on every weapon or on `weapon`. */
export function listEffectSteps<Figure extends string>(
  effects: Effect<Figure>[] | undefined,
  figure: NoInfer<Figure>,
  weapon?: string,
): Step[] {
  return (effects ?? [])
    .filter((effect) => effect.weapon === undefined || effect.weapon === weapon)
    .map(({ name, changes }) => ({ label: name, value: changes[figure] ?? 0 }))
    .filter(({ value }) => value !== 0)
}

/** The sum of `listEffectSteps`. */
export function sumEffects<Figure extends string>(
  effects: Effect<Figure>[] | undefined,
  figure: NoInfer<Figure>,
  weapon?: string,
): number {
  return listEffectSteps(effects, figure, weapon).reduce((sum, { value }) => sum + value, 0)
}

/** Example: `Flames on Mace (Strike chance +5, Damage +2)`. */
export function formatEffect({ name, changes, weapon }: Effect): string {
  const changeList = Object.entries(changes)
    .map(([figure, change = 0]) => `${formatKey(figure)} ${formatSigned(change)}`)
    .join(', ')
  return [name, weapon && `on ${formatLabel(weapon)}`, changeList && `(${changeList})`]
    .filter(Boolean)
    .join(' ')
}

/** The lines of a state card, such as `Effect: Blessing (Defence +5), with 10 minutes left`. */
export function formatEffectLines(effects: Effect[] = []): string[] {
  return effects.map(
    (effect) =>
      `Effect: ${formatEffect(effect)}${effect.remaining ? `, with ${effect.remaining.text} left` : ''}`,
  )
}

export function findEffect<Figure extends string>(
  effects: Effect<Figure>[],
  name: string,
): Effect<Figure> | undefined {
  const nameKey = computeNameKey(name)
  return effects.find((effect) => computeNameKey(effect.name) === nameKey)
}

/** For a GM's `set`: removes expired and replaced effects, and rewrites the text of each duration. */
export function normalizeEffects<State extends StateWithEffects>(state: State): State {
  if (!state.effects) return state
  const effects = state.effects
    .filter((effect, index, all) => !findEffect(all.slice(index + 1), effect.name))
    .flatMap((effect) => subtractSeconds(effect, 0))
  return replaceEffects<State>(state, effects)
}
