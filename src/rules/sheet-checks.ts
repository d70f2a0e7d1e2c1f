/** The assertions that each kind's `assertPlayable` is made of. */
import { createInvalidFieldError } from '../common/domain-error.ts'
import { formatNumber } from '../common/format.ts'

/** `path` is relative to the sheet, such as `stats.FT`. `requirement` follows "must". */
export function assertSheetField(isValid: boolean, path: string, requirement: string): void {
  if (isValid) return
  throw createInvalidFieldError(
    `/${path.replaceAll('.', '/')}`,
    `\`sheet.${path}\` must ${requirement}.`,
  )
}

export function assertSheetRange(
  value: number,
  path: string,
  minimum: number,
  maximum: number,
): void {
  assertSheetField(
    value >= minimum && value <= maximum,
    path,
    `be from ${formatNumber(minimum)} to ${formatNumber(maximum)}, not ${value}`,
  )
}
