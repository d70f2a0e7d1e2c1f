/**
 * How a client lays out a kind, as data. A path is a dotted list of keys, such as `state.FT`. In a
 * template, `{path}` is the value at that path, and `{path:label}` is that id formatted as a label.
 */
import { Type, type Static } from 'typebox'
import { defineEnum, defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import { ActionLayout, type ActionDisplays, defineStrings } from './action-layout.ts'
import type { Roll } from './roll.ts'

const defineString = (description: string): Type.TString => Type.String({ description })

const Gauge = setSchemaTitle(
  'Gauge',
  defineStrictObject(
    {
      name: Type.String(),
      current: defineString('The path of a number or a duration.'),
      maximum: defineString('The path of its full value.'),
      tone: defineEnum(['health', 'fatigue', 'time']),
    },
    'A bar. It is omitted if either value is null.',
  ),
)

const Remark = setSchemaTitle(
  'Remark',
  defineStrictObject(
    {
      text: defineString('A template.'),
      if: Type.Optional(defineString('A path. Shows the remark only if its value is truthy.')),
      lessThan: Type.Optional(
        defineString('A path. Shows the remark only if the value of `if` is less than its value.'),
      ),
      forEach: Type.Optional(
        defineString('The path of an array. Repeats the remark for each element, as `{item}`.'),
      ),
    },
    'A short note on a construct.',
  ),
)

const ChoiceSource = setSchemaTitle(
  'ChoiceSource',
  defineStrictObject(
    {
      table: defineString("A template over the design. It gives a path in the system's tables."),
      valueKey: Type.Optional(defineString("The key of a row's value. Defaults to the row's id.")),
      name: Type.Optional(defineString('A template over a row. Defaults to its `name` or its id.')),
    },
    'The table whose rows are the choices for a design field.',
  ),
)

export const KindLayout = setSchemaTitle(
  'KindLayout',
  defineStrictObject(
    {
      primaryDesignFields: defineStrings('The design fields to show first.'),
      choices: Type.Unsafe<Record<string, Static<typeof ChoiceSource>>>({
        type: 'object',
        additionalProperties: ChoiceSource,
        description: "By the design field's JSON Pointer, with `*` for an index.",
      }),
      actions: Type.Array(ActionLayout),
      quickActions: defineStrings("The action types to offer on a construct's card."),
      primaryActionFields: defineStrings("The optional fields to show first in an action's form."),
      description: defineString('A template.'),
      gauges: Type.Array(Gauge),
      remarks: Type.Array(Remark),
    },
    'How a client lays out a kind. A path is a dotted list of keys in a construct, such as ' +
      '`state.FT`. In a template, `{path}` is the value at that path, and `{path:label}` is that ' +
      'id formatted as a label.',
  ),
)

export interface KindDisplay extends Omit<Static<typeof KindLayout>, 'actions'> {
  actions: ActionDisplays
  /** The rolls to offer beside a design. The input of each must have a `design` field. */
  designRolls: { name: string; roll: Roll; primaryFields: string[] }[]
}

export const TIME_LEFT_GAUGE: Static<typeof Gauge> = {
  name: 'Time left',
  current: 'state.activeRemaining',
  maximum: 'sheet.activeDuration',
  tone: 'time',
}

export const HIT_POINTS_GAUGE: Static<typeof Gauge> = {
  name: 'Hit points',
  current: 'state.hitPoints',
  maximum: 'sheet.hitPoints',
  tone: 'health',
}

export const EFFECT_REMARK: Static<typeof Remark> = {
  text: '{item.name}',
  forEach: 'state.effects',
}
