import { Type } from 'typebox'
import { ACTIONS_BY_KIND } from '../../application/actions/action-requests.ts'
import { GroupEnvelope } from '../../application/actions/apply-group-action.ts'
import { ATTACKS_BY_KIND } from '../../application/actions/attack-odds.ts'
import { Id } from '../../common/scalars.ts'
import {
  defineNullable,
  defineStrictObject,
  defineTaggedUnion,
  setSchemaTitle,
  toPascalCase,
} from '../../common/schema.ts'
import { ConstructRecord } from '../../model/construct-schemas.ts'
import { ActionEvent, GroupActionEvent } from '../../model/event-schemas.ts'
import { RulingIds } from '../../rules/calculation-trace.ts'
import { UnusedRolls } from '../../rules/dice.ts'
import { ErrorCode } from '../problem.ts'
import { CHECKED_BY_HANDLER } from '../validation.ts'

export const ActionRequest = setSchemaTitle(
  'Action',
  Type.Union(
    [...ACTIONS_BY_KIND].map(([kind, actions]) => {
      const schemas = Object.values(actions).map(({ schema }) => schema)
      return setSchemaTitle(
        toPascalCase(`${kind.id}-action`),
        defineTaggedUnion<unknown>('type', schemas),
      )
    }),
    CHECKED_BY_HANDLER,
  ),
)

export const ActionResult = setSchemaTitle(
  'ActionResult',
  defineStrictObject({
    construct: ConstructRecord,
    event: ActionEvent,
    unusedRolls: Type.Optional(UnusedRolls),
  }),
)

export const GroupActionRequest = setSchemaTitle(
  'GroupAction',
  Type.Object(
    { ...GroupEnvelope.properties, action: ActionRequest },
    { additionalProperties: false, ...CHECKED_BY_HANDLER },
  ),
)

export const GroupActionResult = setSchemaTitle(
  'GroupActionResult',
  defineStrictObject({
    event: GroupActionEvent,
    rejected: Type.Array(
      defineStrictObject({
        id: Id,
        name: defineNullable(Type.String(), 'Null if no construct has the id.'),
        hidden: Type.Boolean(),
        masked: Type.Boolean(),
        code: ErrorCode,
        detail: Type.String(),
      }),
    ),
    unusedRolls: Type.Optional(UnusedRolls),
  }),
)

export const AttackOddsRequest = setSchemaTitle(
  'AttackOddsRequest',
  Type.Union(
    [...ATTACKS_BY_KIND].map(([kind, { type }]) => ACTIONS_BY_KIND.get(kind)![type]!.schema),
    CHECKED_BY_HANDLER,
  ),
)

export const AttackOdds = setSchemaTitle(
  'AttackOdds',
  Type.Unsafe<object>({
    anyOf: [...new Set(ATTACKS_BY_KIND.values().map(({ odds }) => odds.schema))].map(
      ({ properties }) => defineStrictObject({ ...properties, rulings: RulingIds }),
    ),
  }),
)
