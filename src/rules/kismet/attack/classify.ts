import { countFaces } from '../../odds.ts'
import { D20 } from '../tables-schema.ts'
import { OUTCOMES, type Outcome } from './schemas.ts'

export interface AttackCheck {
  bonus: number
  armorClass: number
  /** The lowest face that threatens a critical. Undefined if the target is immune. */
  threat?: number
}

function isHit({ bonus, armorClass }: AttackCheck, face: number): boolean {
  return face === D20 || (face > 1 && face + bonus >= armorClass)
}

/** Calls `rollConfirmation` only if `face` threatens a critical. */
export function classifyAttack(
  check: AttackCheck,
  face: number,
  rollConfirmation: () => number,
): Outcome {
  if (!isHit(check, face)) return 'miss'
  const isThreat = check.threat !== undefined && face >= check.threat
  return isThreat && isHit(check, rollConfirmation()) ? 'critical' : 'hit'
}

export const FACE_PAIR_COUNT = D20 * D20

/** Counts the pairs of an attack roll and a confirmation roll that give each outcome. */
export function countOutcomes(check: AttackCheck): Record<Outcome, number> {
  return countFaces(FACE_PAIR_COUNT, OUTCOMES, (pair) =>
    classifyAttack(check, Math.ceil(pair / D20), () => (pair % D20) + 1),
  )
}
