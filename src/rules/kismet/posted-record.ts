/** Checks a custom construct whose sheet and state come from a request. */
import { assertSheetField, assertSheetRange } from '../sheet-checks.ts'
import { MAX_WEAPON_DAMAGE } from './energy.ts'
import type { Sheet, State } from './schemas.ts'
import { MAX_HIT_POINTS } from '../hit-points.ts'
import { readWeapons } from './weapon-input.ts'
import { MAX_WEAPONS } from './weapon-schemas.ts'

const MAX_DIE_SIDES = 100

export function assertPlayable({ slam, attacks = [], repair }: Sheet): void {
  assertSheetRange(slam.die, 'slam.die', 1, MAX_DIE_SIDES)
  assertSheetRange(slam.damageBonus, 'slam.damageBonus', -MAX_WEAPON_DAMAGE, MAX_WEAPON_DAMAGE)
  assertSheetRange(repair.hitPointsPerDay, 'repair.hitPointsPerDay', 0, MAX_HIT_POINTS)
  assertSheetField(attacks.length <= MAX_WEAPONS, 'attacks', `have at most ${MAX_WEAPONS} items`)
  readWeapons(attacks, '/attacks')
}

export function detachState(state: State): State {
  return { ...state, repairDay: null, repairedThatDay: 0 }
}
