/** Fills in a request from the figures of its crafter. */
import { Type, type TObject } from 'typebox'
import {
  appendPointer,
  createInvalidFieldError,
  formatParameterName,
} from '../common/domain-error.ts'
import { isObject, type JsonObject } from '../common/merge-patch.ts'
import { defineStrictObject } from '../common/schema.ts'

/** Returns a request's `schema` with the field `key` optional, because a crafter supplies it. */
export function makeFieldOptional({ properties }: TObject, key: string): TObject {
  return defineStrictObject({ ...properties, [key]: Type.Optional(properties[key]!) })
}

/** Throws if the request and the crafter both have the figure at `pointer`, and disagree. */
export function assertSameFigure(
  crafterName: string,
  requested: unknown,
  figure: number | boolean | undefined,
  pointer: string,
): void {
  if (requested === undefined || figure === undefined || requested === figure) return
  const detail = `${formatParameterName(pointer)} (${JSON.stringify(requested)}) differs from ${crafterName}'s (${figure}). Omit it to use ${figure}.`
  throw createInvalidFieldError(pointer, detail)
}

/** Returns the request's object at `pointer` with each defined value of `figures`, which it must not contradict. */
export function fillFigures(
  input: unknown,
  figures: Record<string, number | boolean | undefined>,
  crafterName: string,
  pointer: string,
): JsonObject {
  const filledInput = isObject(input) ? { ...input } : {}
  for (const [key, value] of Object.entries(figures)) {
    if (value === undefined) continue
    assertSameFigure(crafterName, filledInput[key], value, appendPointer(pointer, key))
    filledInput[key] = value
  }
  return filledInput
}
