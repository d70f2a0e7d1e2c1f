import { Type, type TObject } from 'typebox'
import { prependArticle } from '../../common/format.ts'
import { createForbiddenError, createInvalidFieldError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import { findName, type NamedRow } from '../../common/names.ts'
import {
  defineStrictObject,
  defineText,
  setSchemaTitle,
  toPascalCase,
} from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import { CrafterReference } from '../../model/crafter.ts'
import { listActions } from '../../rules/actions.ts'
import { KINDS } from '../../rules/catalog.ts'
import type { Action } from '../../rules/action-types.ts'
import type { Kind } from '../../rules/kind.ts'

export interface ActionRequest {
  action: Action
  input: Record<string, unknown>
  crafter?: string
}

interface ActionEntry extends NamedRow {
  action: Action
  schema: TObject
}

function indexActions(kind: Kind): Record<string, ActionEntry> {
  const entries = listActions(kind).map((action) => {
    const { type, input, description, crafting } = action
    const request = defineStrictObject(
      {
        type: Type.Literal(type),
        ...(crafting?.input ?? input).properties,
        crafter: CrafterReference,
      },
      description,
    )
    const schema = setSchemaTitle(toPascalCase(`${kind.id}-${type}-action`), request)
    return [type, { action, schema }]
  })
  return Object.fromEntries(entries)
}

export const ACTIONS_BY_KIND = new Map(KINDS.map((kind) => [kind, indexActions(kind)]))

const AnyActionRequest = Type.Object({ type: defineText() })

/** Validates `request` against the action that it names. The schema depends on the stored `kind`. */
export function readActionRequest(kind: Kind, actor: Actor, request: unknown): ActionRequest {
  const actions = ACTIONS_BY_KIND.get(kind)!
  const fields = validateInput(AnyActionRequest, request)
  const type = findName(fields.type, actions)
  if (type === undefined) {
    const detail = `\`type\` (${fields.type}) must be an action of ${prependArticle(kind.id)}: ${Object.keys(actions).join(', ')}.`
    throw createInvalidFieldError('/type', detail)
  }
  const { action, schema } = actions[type]!
  if (action.isGmOnly && actor.role !== 'gm')
    throw createForbiddenError(`Only a GM may send the action ${type}.`, '/type')
  const {
    type: _type,
    crafter,
    ...input
  }: JsonObject & { crafter?: string } = validateInput(schema, { ...fields, type })
  return { action, input, crafter }
}
