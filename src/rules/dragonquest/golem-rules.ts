/** What the actions that both kinds of golem share need from each kind. */
import type { AnySheet, AnyState, KindTypes } from '../kind.ts'
import type { ActionContext } from '../action-types.ts'
import type { Combat } from './combat.ts'
import type { GolemModifiers } from './effective-figures.ts'
import type { Ruling } from './rulings.ts'
import type { Tables } from './tables/schema.ts'

export interface GolemTypes extends KindTypes {
  tables: Tables
  ruling: Ruling
  design: { weapons?: { name: string }[] }
  sheet: AnySheet & { combat: Combat | null }
  state: AnyState & GolemModifiers
}

export interface GolemRules<S extends GolemTypes> {
  assertAlive: (context: ActionContext<S>) => void
  normalizeState: (sheet: S['sheet'], state: S['state']) => S['state']
}
