import { isDeepStrictEqual } from 'node:util'
import {
  isObject,
  applyMergePatch,
  getOwnProperty,
  type JsonObject,
} from '../common/merge-patch.ts'
import { appendPointer } from '../common/domain-error.ts'
import type { RuleContext, System } from './system.ts'
import { CalculationTrace, type Cell, type HouseRuledCell } from './calculation-trace.ts'

/** A system's tables with a campaign's `patch` applied, and an index of the changed cells. */
export class Rulebook<Tables = unknown, Ruling extends string = string> {
  readonly tables: Tables
  private readonly changedRows = new Map<object, { pointer: string; printed: unknown }>()

  constructor(system: System<Tables, Ruling>, patch?: JsonObject) {
    this.tables = patch ? (applyMergePatch(system.tables, patch) as Tables) : system.tables
    this.indexChangedRows(this.tables, system.tables, '')
  }

  /** A context accumulates rulings and steps, so create one per result. */
  createContext(explain = false): RuleContext<Tables, Ruling> {
    const trace = new CalculationTrace<Ruling>(this.findHouseRule, explain ? {} : undefined)
    return { tables: this.tables, trace }
  }

  private readonly findHouseRule = ([row, key]: Cell): HouseRuledCell | undefined => {
    const changedRow = this.changedRows.get(row)
    if (!changedRow) return undefined
    const value = getOwnProperty(row, key) ?? null
    const printed = getOwnProperty(changedRow.printed, key) ?? null
    if (isDeepStrictEqual(value, printed)) return undefined
    return { cell: appendPointer(changedRow.pointer, key), value, printed }
  }

  private indexChangedRows(row: unknown, printed: unknown, pointer: string): void {
    if (row === printed || !isObject(row)) return
    this.changedRows.set(row, { pointer, printed })
    for (const [key, value] of Object.entries(row)) {
      this.indexChangedRows(value, getOwnProperty(printed, key), appendPointer(pointer, key))
    }
  }
}
