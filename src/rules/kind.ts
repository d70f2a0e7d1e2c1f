import { Type, type Static } from 'typebox'
import type { Card, CardSection } from './card.ts'
import type { Cost } from './crafter.ts'
import type { KindSchemas, TypedKindSchemas } from './kind-schemas.ts'
import type { NamedRow } from '../common/names.ts'
import { defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import type { RuleContext, System } from './system.ts'
import type { Action } from './action-types.ts'

/** A sheet grows with its design, and lists, exports and the clock read hundreds at a time. */
export const MAX_DESIGN_KB = 64

export const Trait = setSchemaTitle(
  'Trait',
  defineStrictObject(
    { id: Type.String(), text: Type.String() },
    'A quality that the GM applies in play.',
  ),
)
export type Trait = Static<typeof Trait>

export interface AnySheet {
  kind: string
  traits: Trait[]
  rulings: string[]
}

export interface AnyState {
  status: string
  master?: string | null
}

/** The types that make up one kind of construct. */
export interface KindTypes {
  tables: unknown
  ruling: string
  design: object
  sheet: AnySheet
  state: AnyState
  /** The fields of `state` that a GM may override: all of them, each optional. */
  override: object
}

/** The fields of a construct that the rules read. */
export interface ConstructData<S extends KindTypes = KindTypes> {
  design: S['design']
  sheet: S['sheet']
  state: S['state']
}

/** The name of the construct's creator, if its design has one. */
export function getCreatorLabel({ design }: ConstructData): string | undefined {
  return 'creator' in design && typeof design.creator === 'string' ? design.creator : undefined
}

export function getMasterLabel({ state }: ConstructData): string | undefined {
  return state.master ?? undefined
}

/** The parts of a state that a new sheet must not change without the GM's confirmation. */
export interface Condition {
  /** The points lost, by the name of the figure. */
  damage?: Record<string, number>
  /** Lasting flaws, each a noun phrase. */
  flaws?: string[]
  runningSeconds?: number
}

/**
 * Removes orders, injuries and the names of people, and keeps each result valid under its schema. A
 * method lists the fields that it keeps, so that a new field is withheld until it is listed.
 */
export interface Redactor<S extends KindTypes = KindTypes> {
  redactDesign(design: S['design']): S['design']
  redactSheet(sheet: S['sheet']): S['sheet']
  redactState(state: S['state']): S['state']
}

export const UPCOMING_TYPES = [
  'runs-down',
  'collapses',
  'dries-out',
  'possession-ends',
  'effect-ends',
] as const

export interface Upcoming {
  type: (typeof UPCOMING_TYPES)[number]
  /** The time until the change, which is above 0. */
  seconds: number
  /** Follows the construct's name, such as `runs down`. */
  phrase: string
}

/** The names by which a list's filters `type` and `material` find a construct. */
interface Composition {
  types: string[]
  materials: string[]
}

/** One kind of construct. Its routes, schemas and renderings are generated from this definition. */
export interface Kind<S extends KindTypes = KindTypes> {
  id: string
  name: string
  system: System<S['tables'], S['ruling']>
  /** A return value of `defineKindSchemas`. */
  schemas: KindTypes extends S ? KindSchemas : TypedKindSchemas<S>
  example: S['design']

  /** Normalizes the names and lengths in `design`. Throws a DomainError if it is invalid. */
  readDesign(design: S['design'], tables: S['tables']): S['design']
  /** Throws if `tables` let no roll create a valid `design`. Only a GM may then save it. */
  assertCreatable?(design: S['design'], tables: S['tables']): void
  /** `design` must be a return value of `readDesign`. */
  computeSheet(design: S['design'], context: RuleContext<S['tables'], S['ruling']>): S['sheet']
  /**
   * Throws a 422 if a posted `sheet`, which matches its schema, breaks an invariant of `computeSheet` on
   * which play relies.
   */
  assertPlayable(sheet: S['sheet']): void
  getComposition?(sheet: S['sheet']): Composition
  /** The table whose ids `getComposition` returns, so that a filter also accepts their names and aliases. */
  getCompositionRows?(tables: S['tables']): Record<string, NamedRow>
  /** The `types` that `getComposition` can return, by id. */
  getTypeRows?(tables: S['tables']): Record<string, NamedRow>
  /** If `sheet` is an effective sheet, the figures of `fullSheet` that differ appear beside it. */
  buildCard(sheet: S['sheet'], fullSheet?: S['sheet']): Card

  createInitialState(sheet: S['sheet']): S['state']
  actions: Action<S>[]
  /** Closed-form and additive in `seconds`. Returns the same `state` object if nothing changes. */
  advanceState(sheet: S['sheet'], state: S['state'], seconds: number): S['state']
  /** The changes that `advanceState` will make if no one acts. Omit it if there are never any. */
  listUpcoming?(sheet: S['sheet'], state: S['state']): Upcoming[]
  /** Defined if the kind has no roll, so that a crafter pays for a construct when it is saved. */
  getPrice?(sheet: S['sheet']): Cost
  /** An irreversible status that `advanceState` can set. The clock requires confirmation first. */
  ruinedStatus?: string
  /** The fields of the state that follow from the others. A spreadsheet compares them, and never sets them. */
  derivedStateFields?: string[]
  /** Applies a GM's overrides. Rejects `values` that are out of range or contradictory. */
  overrideState(sheet: S['sheet'], state: S['state'], values: S['override']): S['state']
  /** Migrates `state` from the sheet `from` to `to`, which `tables` produced, preserving the damage taken. */
  adaptStateToSheet(
    state: S['state'],
    from: S['sheet'],
    to: S['sheet'],
    tables: S['tables'],
  ): S['state']
  /** Removes from `state` what only its own campaign can interpret, such as a game day or a crafter's id. */
  detachState?(state: S['state']): S['state']
  getCondition(sheet: S['sheet'], state: S['state']): Condition
  /** Returns `sheet` with the figures that apply in `state`. Omit it if no state changes a figure. */
  computeEffectiveSheet?(sheet: S['sheet'], state: S['state']): S['sheet']
  buildStateCard(sheet: S['sheet'], state: S['state']): CardSection
  redactor: Redactor<S>
}

/** Returns the normalized design and its sheet. */
export function buildDesignAndSheet<S extends KindTypes>(
  kind: Kind<S>,
  input: S['design'],
  context: RuleContext<S['tables'], S['ruling']>,
): Pick<ConstructData<S>, 'design' | 'sheet'> {
  const design = kind.readDesign(input, context.tables)
  return { design, sheet: kind.computeSheet(design, context) }
}

/** Returns the figures that apply now. Cards and anything else that plays a construct read these. */
export function getEffectiveSheet<S extends KindTypes>(
  kind: Kind<S>,
  { sheet, state }: Pick<ConstructData<S>, 'sheet' | 'state'>,
): S['sheet'] {
  return kind.computeEffectiveSheet?.(sheet, state) ?? sheet
}
