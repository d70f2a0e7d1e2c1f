import { createInvalidFieldError } from '../../common/domain-error.ts'
import { normalizeName } from '../../common/normalize.ts'

/** Converts `Thaumatite Ore` to `thaumatite-ore`. The result has no `/`, so it can be in a key of a `Cost`. */
export function readComponentId(name: string, pointer: string): string {
  const words = normalizeName(name)
    .replaceAll("'", '')
    .match(/[\p{L}\p{M}\p{N}]+/gu)
  if (words) return words.join('-')
  const detail = `The component name "${name}" must contain a letter or a digit.`
  throw createInvalidFieldError(pointer, detail)
}
