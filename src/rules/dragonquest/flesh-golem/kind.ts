import { listEffectEndings } from '../../effects.ts'
import { defineKindSchemas } from '../../kind-schemas.ts'
import type { Kind } from '../../kind.ts'
import { createAttackAction } from '../attack/action.ts'
import { applyModifiers } from '../effective-figures.ts'
import { createModifierActions } from '../modifier-actions.ts'
import { system } from '../system.ts'
import { assertConscious, assertAlive, damageAction, healAction } from './actions.ts'
import { buildCard, buildStateCard } from './card.ts'
import { FleshDesign } from './design.ts'
import { instructAction } from './instruct.ts'
import { assertPlayable } from './posted-record.ts'
import { readDesign } from './read-design.ts'
import { FleshSheet } from './sheet-schema.ts'
import { redactor } from './redactor.ts'
import { computeSheet } from './sheet.ts'
import {
  advanceState,
  createInitialState,
  FleshOverride,
  FleshState,
  getCondition,
  normalizeState,
  overrideState,
  adaptStateToSheet,
  type FleshGolem,
} from './state.ts'

export const fleshGolem: Kind<FleshGolem> = {
  id: 'flesh-golem',
  name: 'Flesh golem',
  system,
  schemas: defineKindSchemas({
    design: FleshDesign,
    sheet: FleshSheet,
    state: FleshState,
    override: FleshOverride,
  }),
  example: {
    rank: 10,
    donors: [
      {
        name: 'Ogre',
        stats: { PS: 30, MD: 10, AG: 9, EN: 28, FT: 30, PB: 4, NA: 3 },
        parts: ['muscles', 'organs', 'skin', 'jaws'],
        naturalWeapons: [{ name: 'Bite', part: 'jaws', baseChance: 35, damageModifier: 2 }],
      },
      {
        name: 'Elf',
        stats: { MD: 21, AG: 20, EN: 14, FT: 21, WP: 17, PC: 18, PB: 20 },
        parts: ['brain', 'lungs', 'eyes', 'ears'],
        talents: [{ name: 'Night vision', part: 'eyes' }],
        weaponRanks: { broadsword: 5 },
      },
    ],
  },
  readDesign,
  computeSheet,
  assertPlayable,
  getComposition: () => ({ types: ['flesh'], materials: ['flesh'] }),
  getTypeRows: () => ({ flesh: {} }),
  buildCard,
  createInitialState,
  actions: [
    createAttackAction(() => fleshGolem, assertConscious),
    damageAction,
    healAction,
    instructAction,
    ...createModifierActions<FleshGolem>({ assertAlive, normalizeState }),
  ],
  advanceState,
  listUpcoming: (_sheet, state) => listEffectEndings(state),
  overrideState,
  adaptStateToSheet,
  getCondition,
  computeEffectiveSheet: applyModifiers,
  buildStateCard,
  redactor,
}
