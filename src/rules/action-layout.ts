/** What a client needs to offer an action: when it can work, who may send it, and its fields. */
import { Type, type Static } from 'typebox'
import { appendPointer } from '../common/domain-error.ts'
import { getOwnProperty, isObject } from '../common/merge-patch.ts'
import { defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import type { Action } from './action-types.ts'

export const defineStrings = (description: string): Type.TArray<Type.TString> =>
  Type.Array(Type.String(), { description })

const ActionCondition = setSchemaTitle(
  'ActionCondition',
  defineStrictObject(
    {
      path: Type.String(),
      oneOf: Type.Optional(
        defineStrings('The condition holds if the value, or any element of it, is one of these.'),
      ),
      lessThan: Type.Optional(
        Type.String({
          description:
            'Another path. The condition holds if the value at `path` is less than the value there.',
        }),
      ),
      isNegated: Type.Optional(Type.Boolean()),
    },
    'A test of the value at `path`. By default it holds for a positive number, an array or ' +
      'object that is not empty, or any other truthy value.',
  ),
)
export type ActionCondition = Static<typeof ActionCondition>

const ActionChoices = setSchemaTitle(
  'ActionChoices',
  defineStrictObject(
    {
      paths: defineStrings(
        "Paths in a construct that was read with `explain=true`, or under `tables` in its system's rules. Each " +
          "gives an array, a table or one row. A row's choice is its `name`, or else its text or id.",
      ),
      default: Type.Optional(
        Type.String({ description: 'The choice that applies if the field is omitted.' }),
      ),
    },
    "The choices for an action's field.",
  ),
)

export const ActionLayout = setSchemaTitle(
  'ActionLayout',
  defineStrictObject({
    type: Type.String(),
    availableIf: Type.Array(Type.Array(ActionCondition), {
      description: 'The action is available if every condition of any one list holds.',
    }),
    isGmOnly: Type.Boolean(),
    isOpenToMaster: Type.Boolean({
      description: "The construct's master may send the action, as well as its owner.",
    }),
    isOpenWhenArchived: Type.Boolean(),
    needsInput: Type.Boolean({ description: 'A field other than `type` is required.' }),
    fields: defineStrings("The JSON Pointers of the action's fields, to a depth of two."),
    choices: Type.Unsafe<Record<string, Static<typeof ActionChoices>>>({
      type: 'object',
      additionalProperties: ActionChoices,
      description: "By the field's JSON Pointer.",
    }),
  }),
)
type ActionLayout = Static<typeof ActionLayout>

/** By action type. An action without `availableIf` is always available. */
export type ActionDisplays = Record<string, Partial<Pick<ActionLayout, 'availableIf' | 'choices'>>>

export function requireStatus(...statuses: string[]): ActionCondition {
  return { path: 'state.status', oneOf: statuses }
}

export function negateCondition(condition: ActionCondition): ActionCondition {
  return { ...condition, isNegated: true }
}

const SHARED_DISPLAYS: ActionDisplays = {
  dispel: {
    availableIf: [[{ path: 'state.effects' }]],
    choices: { '/name': { paths: ['state.effects'] } },
  },
  unarchive: { availableIf: [[{ path: 'archived' }]] },
}

function listFieldPointers(schema: unknown, depth: number, parent = ''): string[] {
  if (depth === 0 || !isObject(schema)) return []
  const members = [schema.allOf, schema.anyOf].flatMap((list) => list ?? [])
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {})
  return [
    ...members.flatMap((member) => listFieldPointers(member, depth, parent)),
    ...properties.flatMap(([name, property]) => {
      const pointer = appendPointer(parent, name)
      return [pointer, ...listFieldPointers(property, depth - 1, pointer)]
    }),
  ]
}

export function buildActionLayout(action: Action, displays: ActionDisplays): ActionLayout {
  const { type, crafting } = action
  const input = crafting?.input ?? action.input
  const requiredNames = getOwnProperty(input, 'required')
  const { availableIf = [[]], choices = {} } = displays[type] ?? SHARED_DISPLAYS[type] ?? {}
  return {
    type,
    availableIf,
    isGmOnly: action.isGmOnly ?? false,
    isOpenToMaster: action.isOpenToMaster ?? false,
    isOpenWhenArchived: action.isOpenWhenArchived ?? false,
    needsInput: Array.isArray(requiredNames) && requiredNames.length > 0,
    // Every action accepts `crafter`, but it affects only one that has `crafting`.
    fields: [...listFieldPointers(input, 2), ...(crafting ? ['/crafter'] : [])],
    choices,
  }
}
