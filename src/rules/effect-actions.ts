/** The actions `effect` and `dispel`, which every kind has. */
import { Type } from 'typebox'
import { createConflictError, createInvalidFieldError } from '../common/domain-error.ts'
import { defineErrorCode } from '../common/error-codes.ts'
import { normalizePersonName } from '../common/names.ts'
import { defineGmField, defineStrictObject, defineText, describeSchema } from '../common/schema.ts'
import type { KindTypes } from './kind.ts'
import type { Action, ActionContext } from './action-types.ts'
import type { System } from './system.ts'
import { createDuration, DurationInput, readDuration } from './units/duration.ts'
import {
  type FigureDescriptions,
  type EffectChanges,
  type Effect,
  type StateWithEffects,
  MAX_EFFECTS,
  defineChanges,
  replaceEffects,
  findEffect,
  formatEffect,
} from './effects.ts'
import { assertListCapacity } from './list-capacity.ts'

const NO_SUCH_EFFECT = defineErrorCode('conflict', 'no-such-effect')

interface EffectRules<S extends KindTypes, Figure extends string> {
  /** Supplies the units of duration that house rules can change. */
  system: System<S['tables'], S['ruling']>
  figures: FigureDescriptions<Figure>
  /** The `changes` of the action's example. */
  exampleChanges: EffectChanges<Figure>
  /** Omit it if the kind has no weapons. The action then has no `weapon` field. */
  weapons?: {
    /** The figures that an effect on one weapon can change. */
    figures: readonly Figure[]
    /** Returns the id of the weapon that `name` matches, or throws a DomainError at `/weapon`. */
    readWeapon(context: ActionContext<S>, name: string): string
  }
  /** Throws if the construct cannot take a new effect. `dispel` does not call it. */
  assertAffectable?(context: ActionContext<S>): void
  /** Recomputes the fields of `state` that derive from its effects. Omit it if none does. */
  normalizeState?(sheet: S['sheet'], state: S['state']): S['state']
}

type KindWithEffects<Figure extends string> = KindTypes & { state: StateWithEffects<Figure> }

interface EffectInput<Figure extends string> {
  name: string
  changes?: EffectChanges<Figure>
  duration?: DurationInput
  weapon?: string
}

function readEffect<S extends KindTypes, Figure extends string>(
  { system, weapons }: EffectRules<S, Figure>,
  context: ActionContext<S>,
  { name, changes = {}, duration, weapon }: EffectInput<Figure>,
): Effect<Figure> {
  const effect: Effect<Figure> = { name: normalizePersonName(name), changes }
  if (weapons && weapon !== undefined) {
    effect.weapon = weapons.readWeapon(context, weapon)
    const otherFigure = Object.keys(changes).find(
      (key) => !weapons.figures.some((figure) => figure === key),
    )
    if (otherFigure) {
      const detail = `\`changes.${otherFigure}\` is not a figure of a weapon. Omit \`weapon\`, or change only: ${weapons.figures.join(', ')}.`
      throw createInvalidFieldError(`/changes/${otherFigure}`, detail)
    }
  }
  if (duration === undefined) return effect
  const unitSizes = new Map(Object.entries(system.getDurationUnits?.(context.tables) ?? {}))
  const seconds = readDuration(duration, '/duration', unitSizes)
  if (seconds > 0) return { ...effect, remaining: createDuration(seconds) }
  const detail = '`duration` must be at least 1 second. Omit it for an effect that never expires.'
  throw createInvalidFieldError('/duration', detail)
}

/** Returns the actions `effect` and `dispel`. */
export function createEffectActions<S extends KindWithEffects<Figure>, Figure extends string>(
  rules: EffectRules<S, Figure>,
): Action<S>[] {
  function buildState({ sheet, state }: ActionContext<S>, effects: Effect<Figure>[]): S['state'] {
    const nextState = replaceEffects<S['state']>(state, effects)
    return rules.normalizeState?.(sheet, nextState) ?? nextState
  }

  const effectAction = {
    type: 'effect',
    description: `Adds a named change to its figures, or replaces the effect of that name. A construct can have at most ${MAX_EFFECTS} effects.`,
    input: defineStrictObject({
      name: defineText('The name of the effect, which labels its changes in breakdowns.'),
      changes: defineGmField(defineChanges(rules.figures)),
      duration: Type.Optional(
        describeSchema(DurationInput, 'Without it, the effect lasts until it is dispelled.'),
      ),
      ...(rules.weapons && {
        weapon: Type.Optional(defineText('Limits the effect to one of its weapons.')),
      }),
    }),
    example: { name: 'Blessing', changes: rules.exampleChanges, duration: '10 minutes' },
    apply(context: ActionContext<S>, input: EffectInput<Figure>) {
      rules.assertAffectable?.(context)
      const effect = readEffect(rules, context, input)
      const { effects = [] } = context.state
      const replacedEffect = findEffect(effects, effect.name)
      const otherEffects = effects.filter((other) => other !== replacedEffect)
      assertListCapacity(otherEffects, 'effects', 'Dispel one first.', MAX_EFFECTS)
      const durationSuffix = effect.remaining ? ` for ${effect.remaining.text}` : ''
      return {
        state: buildState(context, [...otherEffects, effect]),
        summary: `${context.name} ${replacedEffect ? 'renewed' : 'gained'} the effect ${formatEffect(effect)}${durationSuffix}`,
      }
    },
  }

  const dispelAction = {
    type: 'dispel',
    description: 'Ends an effect.',
    input: defineStrictObject({ name: defineText('The name of one of its effects.') }),
    example: { name: 'Blessing' },
    apply(context: ActionContext<S>, { name }: { name: string }) {
      const { effects = [] } = context.state
      const effect = findEffect(effects, name)
      if (!effect) {
        const names = effects.map((other) => other.name).join(', ') || 'none'
        const detail = `\`name\` (${name}) matches no effect on ${context.name}. It has: ${names}.`
        throw createConflictError(NO_SUCH_EFFECT, detail)
      }
      return {
        state: buildState(context, effects.toSpliced(effects.indexOf(effect), 1)),
        summary: `${context.name} lost the effect ${effect.name}`,
      }
    },
  }
  return [effectAction, dispelAction]
}
