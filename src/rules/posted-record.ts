/** Reads a posted sheet and state, which another campaign's house rules may have produced. */
import { Type, type TUnsafe } from 'typebox'
import { listDifferences, type Difference } from '../common/differences.ts'
import {
  appendPointer,
  createInvalidFieldError,
  DomainError,
  prefixErrorPointers,
} from '../common/domain-error.ts'
import { formatNumber } from '../common/format.ts'
import { getOwnProperty } from '../common/merge-patch.ts'
import { validateStoredDocument } from '../common/validation.ts'
import {
  buildDesignAndSheet,
  MAX_DESIGN_KB,
  type AnySheet,
  type AnyState,
  type Kind,
} from './kind.ts'
import type { RuleContext } from './system.ts'

const MAX_SHEET_KB = 4 * MAX_DESIGN_KB
const MAX_RULE_DIFFERENCES = 100

/** Far above any price or duration, and low enough that the products in play stay finite. */
const MAX_FIGURE = 1e18

/** Validation compiles each schema object once. */
const SHEET_SCHEMAS = new Map<Kind, TUnsafe<AnySheet>>()

export interface DesignAndSheet {
  design: object
  sheet: AnySheet
  /**
   * Set if `sheet` was posted. Each compares a posted value with the value under the current rules.
   */
  ruleDifferences?: Omit<Difference, 'label'>[]
}

function assertBoundedFigures(node: unknown, pointer: string): void {
  if (typeof node === 'number' && Math.abs(node) > MAX_FIGURE) {
    const detail = `A figure of \`sheet\` (${node}) must not exceed ${formatNumber(MAX_FIGURE)} in magnitude.`
    throw createInvalidFieldError(pointer, detail)
  }
  if (typeof node !== 'object' || node === null) return
  for (const [key, child] of Object.entries(node))
    assertBoundedFigures(child, appendPointer(pointer, key))
}

function readSheet(kind: Kind, input: unknown): AnySheet {
  if (JSON.stringify(input).length > MAX_SHEET_KB * 1024)
    throw createInvalidFieldError('/sheet', `\`sheet\` must not exceed ${MAX_SHEET_KB} KB of JSON.`)
  const sheet = validateStoredDocument(
    SHEET_SCHEMAS.getOrInsertComputed(kind, ({ schemas }) => Type.Unsafe(schemas.sheet)),
    input,
    '/sheet',
  )
  assertBoundedFigures(sheet, '/sheet')
  prefixErrorPointers('/sheet', () => kind.assertPlayable(sheet))
  return sheet
}

/** A sheet repeats some fields of its design, such as `rank`, and no house rule changes those. */
function isSheetOfDesign(sheet: AnySheet, design: object): boolean {
  return Object.entries(design).every(([field, value]) => {
    const repeated = getOwnProperty(sheet, field)
    return typeof value === 'object' || typeof value !== typeof repeated || value === repeated
  })
}

/**
 * Keeps the sheet `input`, even if the rules of `context` reject `design`. If `design` was edited after
 * the sheet was computed, it computes a new one.
 */
export function readPostedSheet(
  kind: Kind,
  design: object,
  input: unknown,
  context: RuleContext,
): DesignAndSheet {
  const sheet = readSheet(kind, input)
  try {
    const recomputed = prefixErrorPointers('/design', () =>
      buildDesignAndSheet(kind, design, context),
    )
    if (!isSheetOfDesign(sheet, recomputed.design)) return recomputed
    const differences = listDifferences({ sheet }, { sheet: recomputed.sheet })
    return {
      design: recomputed.design,
      sheet,
      ruleDifferences: differences
        .slice(0, MAX_RULE_DIFFERENCES)
        .map(({ path, description }) => ({ path, description })),
    }
  } catch (error) {
    if (!(error instanceof DomainError) || !isSheetOfDesign(sheet, design)) throw error
    // No house rule changes how a length, weight or dice expression is parsed.
    if (error.code.startsWith('unreadable-')) throw error
    const path = error.errors?.[0]?.pointer.slice(1).replaceAll('/', '.') ?? 'design'
    return { design, sheet, ruleDifferences: [{ path, description: error.message }] }
  }
}

/** Applies a posted `state` to the initial state of `sheet`. */
export function readPostedState(kind: Kind, sheet: AnySheet, overrides: object = {}): AnyState {
  const state = prefixErrorPointers('/state', () =>
    kind.overrideState(sheet, kind.createInitialState(sheet), overrides),
  )
  validateStoredDocument(kind.schemas.state, JSON.parse(JSON.stringify(state)), '/state')
  return state
}
