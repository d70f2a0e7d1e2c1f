import { Type } from 'typebox'
import { BinderDesign } from '../../../src/rules/dragonquest/binder-golem/design.ts'
import { BinderOverride } from '../../../src/rules/dragonquest/binder-golem/override.ts'
import { BinderState } from '../../../src/rules/dragonquest/binder-golem/state.ts'
import { FleshDesign } from '../../../src/rules/dragonquest/flesh-golem/design.ts'
import { FleshSheet } from '../../../src/rules/dragonquest/flesh-golem/sheet-schema.ts'
import {
  FleshOverride,
  FleshState,
  type FleshGolem,
} from '../../../src/rules/dragonquest/flesh-golem/state.ts'
import { defineKindSchemas } from '../../../src/rules/kind-schemas.ts'
import type { Kind } from '../../../src/rules/kind.ts'

type Schemas = Kind<FleshGolem>['schemas']

const schemas = {
  design: FleshDesign,
  sheet: FleshSheet,
  state: FleshState,
  override: FleshOverride,
}
const ExtendedState = Type.Object({ ...FleshState.properties, age: Type.Optional(Type.Number()) })

export const validSchemas: Schemas = defineKindSchemas(schemas)

export const invalidSchemas: Schemas[] = [
  // @ts-expect-error The design and the sheet are swapped.
  defineKindSchemas({ ...schemas, design: FleshSheet, sheet: FleshDesign }),
  // @ts-expect-error The sheet is under `design`.
  defineKindSchemas({ ...schemas, design: FleshSheet }),
  // @ts-expect-error The design is under `sheet`.
  defineKindSchemas({ ...schemas, sheet: FleshDesign }),
  // @ts-expect-error The override is under `state`.
  defineKindSchemas({ ...schemas, state: FleshOverride }),
  // @ts-expect-error The state is under `override`.
  defineKindSchemas({ ...schemas, override: FleshState }),
  // @ts-expect-error Another kind's design.
  defineKindSchemas({ ...schemas, design: BinderDesign }),
  // @ts-expect-error Another kind's state, which has every property of this one.
  defineKindSchemas({ ...schemas, state: BinderState }),
  // @ts-expect-error Another kind's override, whose properties are all optional.
  defineKindSchemas({ ...schemas, override: BinderOverride }),
  // @ts-expect-error An optional property that the state's type lacks.
  defineKindSchemas({ ...schemas, state: ExtendedState }),
  // @ts-expect-error Schemas that bypass `defineKindSchemas`.
  schemas,
]
