import type { ActionLayout } from '../../client/index.ts'
import { RequestError } from '../api/request-error.ts'
import { getAtPointer, type JsonObject } from '../json.ts'

export const SAVED_TARGET_POINTER = '/target/construct'

/** The first field of a target that is not saved, such as its defence. */
export function getTargetFigurePointer({ fields }: ActionLayout): string {
  return fields.find((each) => each.startsWith('/target/') && each !== SAVED_TARGET_POINTER)!
}

/** The draft keeps a typed figure while a saved target is chosen. Undefined if it has neither. */
export function findAttackInput(action: ActionLayout, draft: object): JsonObject | undefined {
  const construct = getAtPointer(draft, SAVED_TARGET_POINTER)
  if (construct) return { ...draft, target: { construct } }
  const hasFigure = getAtPointer(draft, getTargetFigurePointer(action)) !== undefined
  return hasFigure ? { ...draft } : undefined
}

export function requireAttackInput(action: ActionLayout, draft: object): JsonObject {
  const input = findAttackInput(action, draft)
  if (input) return input
  const detail = 'Enter a whole number, or choose a saved target.'
  throw RequestError.forField(getTargetFigurePointer(action), detail)
}
