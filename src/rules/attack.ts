/** What the attacks of every system share. */
import { Type, type TObject, type TSchema, type TUnion } from 'typebox'
import { getOwnProperty } from '../common/merge-patch.ts'
import { Id } from '../common/scalars.ts'
import { defineStrictObject, describeSchema } from '../common/schema.ts'

export const SavedTarget = defineStrictObject({
  construct: describeSchema(Id, 'A saved construct of the same system.'),
})

/** `figures` is the system's description of a target that is not saved, such as `{ defence }`. */
export function defineTarget<Figures extends TSchema>(
  figures: Figures,
): TUnion<[Figures, typeof SavedTarget]> {
  return Type.Union([figures, SavedTarget])
}

/** The only fields of an attack's result that reveal no figure of either construct. */
export const OPEN_ATTACK_FIELDS = ['outcome', 'damage'] as const

export function isAttack({ input }: { input: TObject }): boolean {
  return 'target' in input.properties
}

const OUTCOME_TEXT: Record<string, string> = {
  endurance: 'an endurance hit',
  grievous: 'a grievous hit',
  critical: 'a critical hit',
}

/** Example: `a hit for 11 damage`. It reads only the `OPEN_ATTACK_FIELDS` of `result`. */
export function formatAttackOutcome(result: object): string {
  const outcome = String(getOwnProperty(result, 'outcome'))
  const damage = getOwnProperty(result, 'damage')
  const amount = typeof damage === 'number' ? `${damage} damage` : 'damage that the GM sets'
  return `${OUTCOME_TEXT[outcome] ?? `a ${outcome}`}${damage === 0 ? '' : ` for ${amount}`}`
}
