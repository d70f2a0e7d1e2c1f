import { Type, type Static } from 'typebox'
import { Trait } from '../kind.ts'
import {
  defineEnum,
  defineStrictObject,
  describeSchema,
  MAX_LIST_ITEMS,
  setSchemaTitle,
  defineNullable,
  defineInteger,
  defineText,
  defineGmField,
} from '../../common/schema.ts'
import { Duration, DurationInput, HOUR, MAX_DURATION } from '../units/duration.ts'
import { RulingIds } from '../calculation-trace.ts'
import { defineEffects } from '../effects.ts'
import { AdvancedCommands, BASIC_COMMANDS, Command } from './commands.ts'
import type { Ruling } from './system.ts'
import { MAX_ESSENCES, MAX_REST_HOURS, MAX_RANK, type Tables } from './tables.ts'
import { MAX_HIT_POINTS } from '../hit-points.ts'

export const ESSENCES = ['arcane', 'elemental', 'natural'] as const
const MOVEMENTS = ['ground', 'carried', 'hover', 'fly'] as const

export const EFFECT_FIGURES = {
  resistance: 'Its resistance, if that is known.',
  speed: 'Its speed, if that is known and it is not carried.',
}

export const sizeFields = {
  size: Type.Optional(
    defineText(
      'From diminutive to colossal; for armour, its size when worn. Give this or `itemSize`.',
    ),
  ),
  itemSize: Type.Optional(defineText('For a weapon or other item: S, M, L or XL.')),
}

export const Design = setSchemaTitle(
  'AnimatedObjectDesign',
  defineStrictObject({
    ...sizeFields,
    rank: defineInteger(1, MAX_RANK, "The animator's rank."),
    essence: defineEnum(ESSENCES, 'The type of essence used, which it then resists.'),
    essences: Type.Optional(
      defineInteger(
        1,
        MAX_ESSENCES,
        "How many are used. By default the size's number, if that is known.",
      ),
    ),
    commands: Type.Optional(AdvancedCommands),
    movement: Type.Optional(
      defineEnum(
        MOVEMENTS,
        'By default `ground`. It may `hover` from rank 3, and `fly` at rank 5.',
      ),
    ),
    landSpeed: defineGmField(
      defineInteger(0, 10_000, 'Its speed on the ground, as the GM sets it.'),
    ),
    hitPoints: defineGmField(
      defineInteger(
        1,
        MAX_HIT_POINTS,
        'Its maximum hit points. The actions `damage` and `repair` require them.',
      ),
    ),
    controlDevice: Type.Optional(defineText('A rod, pendant or the like, needed to command it.')),
    fuelComponent: defineGmField(defineText('The only enchanting component that fuels it.')),
  }),
)
export type Design = Static<typeof Design>

export const Sheet = setSchemaTitle(
  'AnimatedObjectSheet',
  defineStrictObject({
    kind: Type.Literal('animated-object'),
    size: Type.String(),
    rank: Type.Integer(),
    commands: Type.Array(Type.String(), {
      description: 'The three basic commands, followed by the advanced ones.',
    }),
    controlDevice: defineNullable(Type.String()),
    essences: defineNullable(
      Type.Integer(),
      'Null if neither the design nor the tables specify it.',
    ),
    resistance: defineStrictObject({
      type: defineEnum(ESSENCES),
      amount: defineNullable(Type.Integer()),
    }),
    movement: defineStrictObject({
      mode: defineEnum(MOVEMENTS),
      speed: defineNullable(Type.Number(), 'Null if the design has no `landSpeed`.'),
    }),
    hitPoints: Type.Optional(
      defineInteger(1, MAX_HIT_POINTS, 'Absent unless the design has them.'),
    ),
    activeDuration: describeSchema(Duration, 'How long it runs when new or fully rested.'),
    rests: Type.Array(defineStrictObject({ rest: Duration, grants: Duration }), {
      description: 'The activity that each length of rest grants, shortest first.',
    }),
    fuelPerComponent: describeSchema(Duration, 'The activity that one enchanting component buys.'),
    fuelComponent: Type.Optional(Type.String({ description: 'Absent if any component fuels it.' })),
    traits: Type.Array(Trait),
    rulings: RulingIds,
  }),
)
export type Sheet = Static<typeof Sheet>

export const State = defineStrictObject({
  status: defineEnum(['active', 'inactive', 'destroyed'], 'It rests while it is `inactive`.'),
  activeRemaining: Duration,
  restedSeconds: defineInteger(
    0,
    MAX_REST_HOURS * HOUR,
    'The length of the current rest, capped at the longest entry of `rests`.',
  ),
  fuelSeconds: Type.Optional(
    defineInteger(
      0,
      MAX_DURATION,
      'The part of `activeRemaining` that fuel bought, if any. It is used last, and the time that a rest grants is added to it.',
    ),
  ),
  master: defineNullable(defineText(), 'The person whom it obeys.'),
  wild: Type.Boolean({ description: 'A failed animation left it with no master and no command.' }),
  missingCommands: Type.Array(Command, {
    maxItems: BASIC_COMMANDS.length + MAX_LIST_ITEMS,
    description: 'The commands on its sheet that a failed animation left out.',
  }),
  hitPoints: Type.Optional(
    defineInteger(0, MAX_HIT_POINTS, 'The hit points it has now, if its sheet has any.'),
  ),
  effects: Type.Optional(defineEffects(EFFECT_FIGURES)),
})
export type State = Static<typeof State>

export const Override = Type.Partial(
  defineStrictObject({ ...State.properties, activeRemaining: DurationInput }),
  { additionalProperties: false },
)
export type Override = Static<typeof Override>

export interface AnimatedObject {
  tables: Tables
  ruling: Ruling
  design: Design
  sheet: Sheet
  state: State
  override: Override
}
