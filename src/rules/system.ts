import type { ActingCrafter, CrafterRules } from './crafter.ts'
import type { TSchema } from 'typebox'
import type { CalculationTrace } from './calculation-trace.ts'

/** A game's rules as data: its printed tables, and the rulings on its ambiguous passages. */
export interface System<Tables = unknown, Ruling extends string = string> {
  crafters?: CrafterRules<Tables>
  id: string
  name: string
  credits: { work: string; by: string; url: string }[]
  tables: Tables
  /** Bounds every cell, so that no house rule can make a calculation fail. */
  tablesSchema: TSchema
  /** Rejects patched `tables` whose cells match `tablesSchema` but contradict each other. */
  checkTables(tables: Tables): void
  rulings: Record<Ruling, { reading: string; reason: string }>
  /** The seconds in each unit of duration whose length `tables` set, for the campaign's clock. */
  getDurationUnits?(tables: Tables): Record<string, number>
  /** A patch over `tables`, for the API's documentation. */
  exampleHouseRules: object
}

/** The argument common to all rule functions. */
export interface RuleContext<Tables = unknown, Ruling extends string = string> {
  /** Set if a saved crafter does the work. Its state is as it was before it paid. */
  crafter?: ActingCrafter
  tables: Tables
  trace: CalculationTrace<Ruling>
}

/**
 * Returns `context` for an intermediate value, such as a price, that adds no ruling or step to the
 * result.
 */
export function detachTrace<Context extends RuleContext>(context: Context): Context {
  return { ...context, trace: context.trace.createDetachedTrace() }
}

/** Returns the context of the sub-object at `path` in the result, which has its own `rulings`. */
export function createNestedContext<Tables, Ruling extends string>(
  { tables, trace }: RuleContext<Tables, Ruling>,
  path: string,
): RuleContext<Tables, Ruling> {
  return { tables, trace: trace.createNestedTrace(path) }
}
