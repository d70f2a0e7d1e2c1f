/** Explains the figures that apply to a saved construct, for any kind, by comparing its sheets. */
import { DomainError } from '../common/domain-error.ts'
import { getOwnProperty } from '../common/merge-patch.ts'
import type { Breakdown, Step } from './calculation-trace.ts'
import type { StateWithEffects } from './effects.ts'
import {
  buildDesignAndSheet,
  getEffectiveSheet,
  type AnySheet,
  type AnyState,
  type ConstructData,
  type Kind,
} from './kind.ts'
import type { RuleContext } from './system.ts'

interface Figure {
  /** Its path in the sheet, as a `Breakdown` keys it. */
  path: string
  value: number
}

/** Keys a list's item by its name, so that an attack is matched even if equipment moves it. */
function indexFigures(
  node: unknown,
  path = '',
  key = '',
  figures = new Map<string, Figure>(),
): Map<string, Figure> {
  if (typeof node === 'number') figures.set(key, { path, value: node })
  if (typeof node !== 'object' || node === null) return figures
  for (const [field, child] of Object.entries(node)) {
    const name = Array.isArray(node) && getOwnProperty(child, 'name')
    indexFigures(
      child,
      path ? `${path}.${field}` : field,
      `${key}/${typeof name === 'string' ? name : field}`,
      figures,
    )
  }
  return figures
}

/** Returns undefined if the current rules reject the design. */
function recomputeSheet(kind: Kind, design: object, context: RuleContext): AnySheet | undefined {
  try {
    return buildDesignAndSheet(kind, design, context).sheet
  } catch (error) {
    if (error instanceof DomainError) return undefined
    throw error
  }
}

/** `context` must record a breakdown. Its paths are relative to `effectiveSheet`. */
export function explainConstruct(
  kind: Kind,
  { design, sheet, state }: ConstructData,
  context: RuleContext,
): { effectiveSheet: AnySheet; breakdown: Breakdown } {
  const { effects = [] }: AnyState & StateWithEffects = state
  function applyEffects(count: number): AnySheet {
    const partialState = { ...state, effects: effects.slice(0, count) }
    return getEffectiveSheet(kind, { sheet, state: partialState })
  }
  const stages = [
    { label: 'Its state and equipment', figures: indexFigures(applyEffects(0)) },
    ...effects.map(({ name }, index) => ({
      label: name,
      figures: indexFigures(applyEffects(index + 1)),
    })),
  ]
  const recomputed = indexFigures(recomputeSheet(kind, design, context))
  const saved = indexFigures(sheet)

  const breakdown: Breakdown = {}
  for (const [key, { path }] of stages.at(-1)!.figures) {
    let total = saved.get(key)?.value ?? 0
    const origin = recomputed.get(key)
    const designSteps = origin?.value === total ? context.trace.breakdown?.[origin.path] : undefined
    const laterSteps = stages.flatMap(({ label, figures }): Step[] => {
      const value = (figures.get(key)?.value ?? total) - total
      total += value
      return value === 0 ? [] : [{ label, value }]
    })
    const isOutdated = origin?.value !== saved.get(key)?.value
    if (!designSteps && laterSteps.length === 0 && !isOutdated) continue
    const savedSteps = saved.has(key) ? [{ label: 'As saved', value: saved.get(key)!.value }] : []
    breakdown[path] = [...(designSteps ?? savedSteps), ...laterSteps]
  }
  return { effectiveSheet: applyEffects(effects.length), breakdown }
}
