import { defineKindSchemas } from '../kind-schemas.ts'
import type { Kind } from '../kind.ts'
import { actions } from './actions.ts'
import { buildCard, buildStateCard } from './card.ts'
import { assertCreatable, readDesign } from './design.ts'
import { overrideState } from './override.ts'
import { Design, Override, Sheet, State, type AnimatedObject } from './schemas.ts'
import { assertPlayable } from './posted-record.ts'
import { redactor } from './redactor.ts'
import { computeSheet } from './sheet.ts'
import {
  advanceState,
  createInitialState,
  adaptStateToSheet,
  computeEffectiveSheet,
  getCondition,
  listUpcoming,
} from './state.ts'
import { system } from './system.ts'

export const animatedObject: Kind<AnimatedObject> = {
  id: 'animated-object',
  name: 'Animated object',
  system,
  schemas: defineKindSchemas({ design: Design, sheet: Sheet, state: State, override: Override }),
  example: { size: 'large', rank: 3, essence: 'arcane', commands: ['follow', 'protect', 'attack'] },
  readDesign,
  assertCreatable,
  computeSheet,
  assertPlayable,
  buildCard,
  createInitialState,
  actions,
  advanceState,
  listUpcoming,
  overrideState,
  adaptStateToSheet,
  getCondition,
  computeEffectiveSheet,
  buildStateCard,
  redactor,
}
