import type { Ruling } from '../rulings.ts'
import type { Tables } from '../tables/schema.ts'
import type { Design } from './design.ts'
import type { BinderOverride } from './override.ts'
import type { BinderSheet } from './sheet-schema.ts'
import type { BinderState } from './state.ts'

export interface BinderGolem {
  tables: Tables
  ruling: Ruling
  design: Design
  sheet: BinderSheet
  state: BinderState
  override: BinderOverride
}
