/** Every kind's `damage` accepts the elements of every system, so that one action suits a mixed group. */
import type { TUnsafe } from 'typebox'
import { buildRecord } from '../common/records.ts'
import { defineEnum } from '../common/schema.ts'

const COMMON_ELEMENTS = ['acid', 'air', 'cold', 'earth', 'fire', 'sonic', 'water', 'other'] as const

const ELECTRICITY_NAMES = ['electric', 'electricity', 'lightning'] as const
type ElectricityName = (typeof ELECTRICITY_NAMES)[number]

/** `name` is the system's own term. */
export function buildElectricityAliases<Name extends ElectricityName>(
  name: Name,
): Record<string, Name> {
  return buildRecord(
    ELECTRICITY_NAMES.filter((alias) => alias !== name),
    () => name,
  )
}

export function defineDamageElement<Name extends ElectricityName>(
  electricityName: Name,
  description: string,
): TUnsafe<(typeof COMMON_ELEMENTS)[number] | Name> {
  return defineEnum(
    [electricityName, ...COMMON_ELEMENTS].toSorted(),
    description,
    buildElectricityAliases(electricityName),
  )
}
