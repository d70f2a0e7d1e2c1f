/** The schemas of an event in responses, streams and webhooks. */
import { Type, type Static, type TSchema } from 'typebox'
import { pickProperties } from '../common/records.ts'
import { Id, Timestamp, Counter } from '../common/scalars.ts'
import {
  defineEnum,
  defineNullable,
  defineStrictObject,
  defineTaggedUnion,
  describeSchema,
  setSchemaTitle,
  toPascalCase,
  defineOpenObject,
} from '../common/schema.ts'
import { Die } from '../rules/dice.ts'
import type { AnyState } from '../rules/kind.ts'
import { Duration } from '../rules/units/duration.ts'
import { MaskedState, State, defineKindId } from './construct-schemas.ts'
import { RESULTS_BY_EVENT_TYPE, EVENT_TYPES, type EventType, matchesType } from './event-types.ts'
import { ProjectStatus } from './project.ts'

export const ChangedFields = defineNullable(
  Type.Array(Type.String()),
  'The top-level fields that changed. Empty for a creation or removal. Null for an event from format 1.',
)

export const AnyResult = defineOpenObject<object>()

const EventConstruct = setSchemaTitle(
  'EventConstruct',
  defineStrictObject({
    id: Id,
    name: defineNullable(Type.String(), 'Null for a construct that the reader may no longer see.'),
    version: defineNullable(Counter),
    state: defineNullable(
      Type.Unsafe<AnyState>({ anyOf: [State, MaskedState] }),
      'The state after the event; null if the construct was removed.',
    ),
    changedFields: ChangedFields,
    kind: Type.Optional(
      defineKindId(
        'As are `owner` and `tags`, it is absent if `name` is null, and in an event from format 1.',
      ),
    ),
    owner: Type.Optional(
      defineNullable(Type.String(), 'The current name of the player who owned it after the event.'),
    ),
    tags: Type.Optional(Type.Array(Type.String())),
    result: Type.Optional(
      describeSchema(
        AnyResult,
        "The action's result for a member of a group, or the damage to an attack's target.",
      ),
    ),
  }),
)
export type EventConstruct = Static<typeof EventConstruct>

const EventCrafter = setSchemaTitle(
  'EventCrafter',
  defineStrictObject({
    ...pickProperties(EventConstruct.properties, ['id', 'version', 'changedFields']),
    name: defineNullable(Type.String(), 'Null for a crafter that the reader may no longer see.'),
    state: defineNullable(AnyResult, 'What it has left; null if it was removed.'),
    added: Type.Optional(
      describeSchema(
        AnyResult,
        'The amount of each resource that it gained. A payment is negative.',
      ),
    ),
  }),
)
export type EventCrafter = Static<typeof EventCrafter>

const EventProject = setSchemaTitle(
  'EventProject',
  defineStrictObject({
    id: Id,
    name: Type.String(),
    status: defineNullable(ProjectStatus, 'Null if an undo removed it.'),
  }),
)

/** The fields of any event, whatever its `type`. */
export const AnyEvent = defineStrictObject({
  seq: Counter,
  type: defineEnum(EVENT_TYPES),
  at: Timestamp,
  gameTime: describeSchema(Duration, 'The game time after the event.'),
  by: Type.String({ description: 'The name of the token, or of the player it acted as.' }),
  tokenId: Type.Optional(
    defineNullable(
      Id,
      "GM only. The token that sent it; null for the operator's, and for an event from format 1.",
    ),
  ),
  summary: Type.String({ description: 'What happened, as a sentence.' }),
  dice: Type.Array(Die),
  result: defineNullable(AnyResult),
  constructs: Type.Array(EventConstruct),
  crafters: Type.Optional(Type.Array(EventCrafter)),
  projects: Type.Optional(Type.Array(EventProject)),
  parentSeq: Type.Optional(
    describeSchema(
      Counter,
      'The event that caused this one, such as the clock step in which a project fell due.',
    ),
  ),
  secret: Type.Boolean({
    description: 'Only the GM sees this event, and the player who rolled it.',
  }),
  undoneBy: defineNullable(
    Counter,
    'The `seq` of the event that undid this one. A redo clears it.',
  ),
})
export type Event = Static<typeof AnyEvent>

const EventBase = setSchemaTitle(
  'EventBase',
  Type.Object(Type.Omit(AnyEvent, ['type', 'result']).properties),
)

/** `clock.advanced` is titled `ClockAdvancedEvent`. */
function defineEvent(type: EventType): TSchema {
  const result = RESULTS_BY_EVENT_TYPE.get(type)!
  const event = Type.Intersect([EventBase, Type.Object({ type: Type.Literal(type), result })], {
    unevaluatedProperties: false,
  })
  return setSchemaTitle(toPascalCase(`${type.replace('.', '-')}-event`), event)
}

function defineEventUnion(title: string, types: EventType[]): Type.TUnsafe<Event> {
  return setSchemaTitle(title, defineTaggedUnion<Event>('type', types.map(defineEvent)))
}

export const Event = defineEventUnion('Event', EVENT_TYPES)
export const ActionEvent = defineEventUnion(
  'ActionEvent',
  EVENT_TYPES.filter((type) => matchesType(type, ['action.*']) && type !== 'action.group'),
)
export const GroupActionEvent = defineEvent('action.group')
export const UndoEvent = defineEvent('event.undone')
