import { assertNoSideEffects, Confirm } from './confirmation.ts'
import { buildDesignAndSheet, type ConstructData, type Kind, type KindTypes } from './kind.ts'
import type { Action, ActionContext } from './action-types.ts'
import { formatDifferences, listDifferences } from '../common/differences.ts'
import { createConflictError, DomainError } from '../common/domain-error.ts'
import { defineStrictObject } from '../common/schema.ts'
import { RECORD_ACTIONS } from './record-actions.ts'
import type { RuleContext } from './system.ts'

/** Recomputes the sheet for a new `design` or new tables, preserving the damage taken. */
export function rebuildConstruct(
  kind: Kind,
  construct: ConstructData,
  design: object,
  context: RuleContext,
): ConstructData {
  const rebuilt = buildDesignAndSheet(kind, design, context)
  return {
    ...rebuilt,
    state: kind.adaptStateToSheet(construct.state, construct.sheet, rebuilt.sheet, context.tables),
  }
}

function createSetAction(kind: Kind): Action {
  return {
    type: 'set',
    description: "GM only. Overrides fields of the state, within the sheet's bounds.",
    input: kind.schemas.override,
    example: { status: 'active' },
    isGmOnly: true,
    apply({ name, sheet, state }, values) {
      const overridden = kind.overrideState(sheet, state, values)
      return {
        state: overridden,
        summary: formatDifferences(`The GM adjusted ${name}`, listDifferences(state, overridden)),
      }
    },
  }
}

function rebuildStoredDesign(kind: Kind, context: ActionContext): ConstructData {
  try {
    return rebuildConstruct(kind, context, context.design, context)
  } catch (error) {
    if (!(error instanceof DomainError)) throw error
    throw createConflictError(
      'design-outdated',
      `The current rules reject the stored \`design\`. ${error.message} Edit \`design\` or the house rules.`,
    )
  }
}

const RecomputeInput = defineStrictObject({ confirm: Confirm })

function createRecomputeAction(kind: Kind): Action<KindTypes, typeof RecomputeInput> {
  return {
    type: 'recompute',
    description: 'GM only. Recomputes the sheet under the current rules, keeping the damage taken.',
    input: RecomputeInput,
    example: {},
    isGmOnly: true,
    apply(context, { confirm }) {
      const recomputed = rebuildStoredDesign(kind, context)
      if (!confirm) assertNoSideEffects(kind, context, recomputed)
      const summary = formatDifferences(`${context.name}'s sheet was recomputed`, [
        ...listDifferences(context.sheet, recomputed.sheet),
        ...listDifferences(context.state, recomputed.state),
      ])
      return { ...recomputed, summary }
    },
  }
}

export function listActions(kind: Kind): Action[] {
  return [...kind.actions, createSetAction(kind), createRecomputeAction(kind), ...RECORD_ACTIONS]
}
