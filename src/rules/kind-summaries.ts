/** What the API publishes of each kind, so that a client needs no code for a particular one. */
import { Type, type Static } from 'typebox'
import { defineEnum, defineNullable, defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import { buildActionLayout, defineStrings } from './action-layout.ts'
import { listActions } from './actions.ts'
import { KIND_MODULES, KINDS, SYSTEMS, type KindModule } from './catalog.ts'
import { KindLayout } from './display.ts'
import type { Roll } from './roll.ts'

function getAttemptPath({ path }: Roll): string {
  return `/v1/${path}`
}

function getOddsPath(roll: Roll): string | null {
  return roll.odds ? getAttemptPath(roll).replace(/attempts$/, 'odds') : null
}

const DESIGN_ROLLS = [
  ...new Set(KIND_MODULES.flatMap(({ display }) => display.designRolls.map(({ roll }) => roll))),
]

// The ids and paths are enums, so that a generated client can type the requests built from them.
const DesignRoll = setSchemaTitle(
  'DesignRoll',
  defineStrictObject(
    {
      id: defineEnum(DESIGN_ROLLS.map(({ id }) => id)),
      name: Type.String(),
      path: defineEnum(DESIGN_ROLLS.map(getAttemptPath)),
      oddsPath: defineNullable(defineEnum(DESIGN_ROLLS.flatMap((roll) => getOddsPath(roll) ?? []))),
      primaryFields: defineStrings("The request's fields to show first."),
      canSave: Type.Boolean({ description: 'Whether it takes `saveAs`.' }),
      canTarget: Type.Boolean({
        description: 'Whether it takes a saved `construct` in place of `design`.',
      }),
      canBeProject: Type.Boolean({
        description: 'Whether a project of this kind makes this roll.',
      }),
    },
    'A roll whose request takes a design of this kind as `design`.',
  ),
)

export const KindSummary = setSchemaTitle(
  'KindSummary',
  defineStrictObject({
    id: defineEnum(KINDS.map(({ id }) => id)),
    name: Type.String(),
    system: defineEnum(SYSTEMS.map(({ id }) => id)),
    example: Type.Unsafe<object>({
      type: 'object',
      additionalProperties: true,
      description: 'A valid design.',
    }),
    rolls: Type.Array(DesignRoll),
    layout: KindLayout,
  }),
)

function summarizeKind({ kind, display }: KindModule): Static<typeof KindSummary> {
  const { designRolls, ...layout } = display
  const rolls = designRolls.map(({ name, roll, primaryFields }) => ({
    id: roll.id,
    name,
    path: getAttemptPath(roll),
    oddsPath: getOddsPath(roll),
    primaryFields,
    canSave: roll.creates !== undefined,
    canTarget: roll.target !== undefined,
    canBeProject: roll.crafting?.project !== undefined,
  }))
  const actions = listActions(kind).map((action) => buildActionLayout(action, display.actions))
  const { id, name, system, example } = kind
  return { id, name, system: system.id, example, rolls, layout: { ...layout, actions } }
}

export const KIND_SUMMARIES = KIND_MODULES.map(summarizeKind)
