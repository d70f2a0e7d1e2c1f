import { listEffectEndings } from '../effects.ts'
import { defineKindSchemas } from '../kind-schemas.ts'
import type { Kind } from '../kind.ts'
import { actions } from './actions.ts'
import { buildCard, buildStateCard } from './card.ts'
import { createGoldCost } from './crafters.ts'
import { readDesign } from './design.ts'
import { computeEffectiveSheet } from './effective-sheet.ts'
import { Design, Override, Sheet, State, type CustomConstruct } from './schemas.ts'
import { assertPlayable, detachState } from './posted-record.ts'
import { getTotalCost } from './prices.ts'
import { redactor } from './redactor.ts'
import { computeSheet } from './sheet.ts'
import {
  advanceState,
  createInitialState,
  overrideState,
  adaptStateToSheet,
  getCondition,
} from './state.ts'
import { system } from './system.ts'

export const customConstruct: Kind<CustomConstruct> = {
  id: 'custom-construct',
  name: 'Custom construct',
  system,
  schemas: defineKindSchemas({ design: Design, sheet: Sheet, state: State, override: Override }),
  example: { size: 'medium', material: 'iron', hitDice: 2 },
  readDesign,
  computeSheet,
  assertPlayable,
  getComposition: ({ material, secondMaterial }) => ({
    types: [],
    materials: secondMaterial ? [material, secondMaterial] : [material],
  }),
  getCompositionRows: ({ materials }) => materials,
  getPrice: (sheet) => createGoldCost(getTotalCost(sheet)),
  buildCard,
  createInitialState,
  actions,
  advanceState,
  listUpcoming: (_sheet, state) => listEffectEndings(state),
  overrideState,
  adaptStateToSheet,
  detachState,
  getCondition,
  computeEffectiveSheet,
  buildStateCard,
  redactor,
}
