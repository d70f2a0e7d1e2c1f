/** Lets the compiler compare a kind's schemas with its types. */
import type { Static, TObject } from 'typebox'

type SchemaName = 'design' | 'sheet' | 'state' | 'override'
export type KindSchemas = Record<SchemaName, TObject>

declare const STATIC_TYPES: unique symbol

/** A compile-time brand. `Exact` is invariant, because a state is a subtype of its override. */
interface TypeBrand<in Design, in out Exact> {
  [STATIC_TYPES]: (design: Design, exact: Exact) => Exact
}

/**
 * A design type may narrow its schema's, because `readDesign` normalizes values. The sheet, state
 * and override types must equal those of their schemas. The keys are compared too, since an extra
 * optional property is assignable.
 */
export type TypedKindSchemas<Types extends Record<SchemaName, unknown>> = KindSchemas &
  TypeBrand<
    Types['design'],
    [Types['sheet'], Types['state'], Types['override'], { [Name in SchemaName]: keyof Types[Name] }]
  >

type StaticTypes<Schemas extends KindSchemas> = { [Name in SchemaName]: Static<Schemas[Name]> }

/** Brands `schemas` with their static types, for which a TypeBox schema has no property. */
export function defineKindSchemas<Schemas extends KindSchemas>(
  schemas: Schemas,
): TypedKindSchemas<StaticTypes<Schemas>> {
  return schemas as Schemas & TypedKindSchemas<StaticTypes<Schemas>>
}
