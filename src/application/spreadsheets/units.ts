import { SECONDS_PER_UNIT } from '../../rules/units/duration.ts'
import { INCHES_PER_FOOT, INCHES_PER_UNIT } from '../../rules/units/length.ts'
import { POUNDS_PER_UNIT } from '../../rules/units/weight.ts'

/** Returns the size of `unit` in feet, pounds or seconds. `m` is a metre. */
export function findUnitSize(unit: string): number | undefined {
  const inches = INCHES_PER_UNIT.get(unit)
  if (inches !== undefined) return inches / INCHES_PER_FOOT
  return POUNDS_PER_UNIT.get(unit) ?? SECONDS_PER_UNIT.get(unit)
}
