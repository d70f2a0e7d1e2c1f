import { defineKindSchemas } from '../../kind-schemas.ts'
import type { Kind } from '../../kind.ts'
import { createAttackAction } from '../attack/action.ts'
import { createModifierActions } from '../modifier-actions.ts'
import { system } from '../system.ts'
import { activateAction, deactivateAction, instructAction } from './actions/command.ts'
import { damageAction, exposeAction } from './actions/damage.ts'
import { disguiseAction } from './actions/disguise.ts'
import { assertActive, assertAlive } from './actions/guards.ts'
import { castAction, possessAction, releaseAction } from './actions/possession.ts'
import { triggerAction } from './actions/trigger.ts'
import { upgradeAction } from './actions/upgrade.ts'
import { moistenAction, repairAction } from './actions/maintenance.ts'
import { buildCard, buildStateCard } from './card.ts'
import { BinderDesign } from './design.ts'
import { computeEffectiveSheet } from './effective-sheet.ts'
import { BinderOverride, overrideState } from './override.ts'
import { assertPlayable, detachState } from './posted-record.ts'
import { readDesign } from './read-design.ts'
import type { BinderGolem } from './types.ts'
import { BinderSheet } from './sheet-schema.ts'
import { redactor } from './redactor.ts'
import { computeSheet } from './sheet.ts'
import {
  BinderState,
  advanceState,
  createInitialState,
  adaptStateToSheet,
  getCondition,
  normalizeState,
} from './state.ts'
import { listUpcoming } from './upcoming.ts'

export const binderGolem: Kind<BinderGolem> = {
  id: 'binder-golem',
  name: 'Binder golem',
  system,
  schemas: defineKindSchemas({
    design: BinderDesign,
    sheet: BinderSheet,
    state: BinderState,
    override: BinderOverride,
  }),
  example: { type: 'iron', height: 6, rank: 10 },
  readDesign,
  computeSheet,
  assertPlayable,
  getComposition: ({ type, material }) => ({
    types: [type],
    materials: material ? [type, material] : [type],
  }),
  getCompositionRows: ({ golemTypes }) => golemTypes,
  getTypeRows: ({ golemTypes }) => golemTypes,
  buildCard,
  createInitialState,
  actions: [
    activateAction,
    deactivateAction,
    instructAction,
    createAttackAction(() => binderGolem, assertActive),
    damageAction,
    exposeAction,
    repairAction,
    moistenAction,
    upgradeAction,
    possessAction,
    castAction,
    releaseAction,
    triggerAction,
    disguiseAction,
    ...createModifierActions<BinderGolem>({ assertAlive, normalizeState }),
  ],
  advanceState,
  listUpcoming,
  ruinedStatus: 'dried-out',
  derivedStateFields: ['TMR', 'defence', 'initiative', 'unarmedStrikeChance'],
  overrideState,
  adaptStateToSheet,
  detachState,
  getCondition,
  computeEffectiveSheet,
  buildStateCard,
  redactor,
}
