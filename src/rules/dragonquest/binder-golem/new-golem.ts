import type { ConstructData } from '../../kind.ts'
import { createValidationError, prefixErrorPointers } from '../../../common/domain-error.ts'
import { CalculationTrace } from '../../calculation-trace.ts'
import { DURATION_MULTIPLIERS, type Cast } from '../casting/cast-check.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import { applyAssistant, type Assistant } from './assistant.ts'
import type { BinderDesign, Design } from './design.ts'
import { readDesign } from './read-design.ts'
import type { BinderGolem } from './types.ts'
import { applyDurationMultiplier } from './shaping.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { computeSheet } from './sheet.ts'
import { createInitialState } from './state.ts'
import { createNestedContext } from '../../system.ts'

interface NewGolemInput {
  design: BinderDesign
  adept?: { name?: string }
  assistant?: Assistant
}

/** Validates the design of a golem that a ritual or spell has not yet created. */
export function readNewGolemDesign(input: NewGolemInput, tables: Tables): Design {
  const { adept } = input
  const design = applyAssistant(input.design, input.assistant, tables)
  for (const key of ['instant', 'durationMultiplier'] as const) {
    if (design[key] === undefined) continue
    throw createValidationError(
      'set-by-the-roll',
      `/design/${key}`,
      `\`design.${key}\` is set by the roll. Omit it.`,
    )
  }
  const designWithCreator = adept?.name ? { ...design, creator: adept.name } : design
  return prefixErrorPointers('/design', () => readDesign(designWithCreator, tables))
}

/** The result has a `sheet` only if `cast.succeeded`. */
export function attachSheet<Result extends Cast>(
  cast: Result,
  design: Design,
  context: DragonQuestContext,
): Result & { sheet?: BinderSheet } {
  if (!cast.succeeded) return cast
  const finalDesign = applyDurationMultiplier(design, DURATION_MULTIPLIERS[cast.outcome])
  return {
    ...cast,
    sheet: computeSheet(finalDesign, createNestedContext(context, 'sheet')),
  }
}

/** Returns the golem that `creator` made, or undefined if the cast failed. */
export function createGolem(
  input: Design,
  creator: string,
  { succeeded, outcome }: Cast,
  tables: Tables,
): ConstructData<BinderGolem> | undefined {
  if (!succeeded) return undefined
  const design = applyDurationMultiplier({ ...input, creator }, DURATION_MULTIPLIERS[outcome])
  const sheet = computeSheet(design, { tables, trace: new CalculationTrace() })
  return { design, sheet, state: createInitialState(sheet) }
}
