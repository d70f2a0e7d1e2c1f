import { createValidationError, appendPointer } from '../../../common/domain-error.ts'
import { assertUniqueNames } from '../../name-collisions.ts'
import { listBands } from './bands.ts'
import type { Tables } from './schema.ts'

const ERROR_CODE = 'contradictory-rules'

/** The lowest band must start at `requiredStart`, if set, so that every value has a row. */
function assertValidBands<Key extends string>(
  rows: Record<string, Record<Key, number>>,
  key: Key,
  pointer: string,
  requiredStart?: number,
): void {
  const bands = listBands(rows, key)
  const [lowest] = bands
  if (!lowest)
    throw createValidationError(ERROR_CODE, pointer, `\`${pointer}\` has 0 rows. Add at least 1.`)
  if (requiredStart !== undefined && lowest.from !== requiredStart) {
    const detail = `The lowest \`${key}\` (${lowest.from}) must be ${requiredStart}, so that a row covers that value. Set one row's \`${key}\` to ${requiredStart}.`
    throw createValidationError(ERROR_CODE, `${appendPointer(pointer, lowest.id)}/${key}`, detail)
  }
  for (const [index, band] of bands.entries()) {
    const previous = bands[index - 1]
    if (previous?.from !== band.from) continue
    const detail = `\`${key}\` must be unique, but is ${band.from} in both ${previous.id} and ${band.id}. Change one.`
    throw createValidationError(ERROR_CODE, `${appendPointer(pointer, band.id)}/${key}`, detail)
  }
}

function assertAscending<Key extends string>(
  row: Record<NoInfer<Key>, number>,
  lowerKey: Key,
  upperKey: Key,
  pointer: string,
): void {
  if (row[lowerKey] <= row[upperKey]) return
  const detail = `\`${lowerKey}\` (${row[lowerKey]}) must not exceed \`${upperKey}\` (${row[upperKey]}).`
  throw createValidationError(ERROR_CODE, `${pointer}/${lowerKey}`, detail)
}

function assertValidEditions({ editions, golemTypes }: Tables): void {
  for (const [id, { perRank }] of Object.entries(editions)) {
    const unknownType = Object.keys(perRank).find((type) => !Object.hasOwn(golemTypes, type))
    if (unknownType === undefined) continue
    const detail = `\`perRank\` key "${unknownType}" is not a golem type. Use one of: ${Object.keys(golemTypes).join(', ')}.`
    throw createValidationError(
      ERROR_CODE,
      appendPointer(`${appendPointer('/editions', id)}/perRank`, unknownType),
      detail,
    )
  }
}

function assertValidAttacks({
  attacks: { situations, injuries, injuryRolls, fumbles },
}: Tables): void {
  assertUniqueNames(situations, '/attacks/situations')
  assertValidBands(injuries, 'from', '/attacks/injuries', 1)
  assertValidBands(fumbles.weapons, 'from', '/attacks/fumbles/weapons', 1)
  assertValidBands(fumbles.bows, 'from', '/attacks/fumbles/bows', 1)
  for (const [weaponClass, rolls] of Object.entries(injuryRolls))
    assertAscending(rolls, 'from', 'to', `/attacks/injuryRolls/${weaponClass}`)
}

export function checkTables(tables: Tables): void {
  assertValidAttacks(tables)
  assertValidEditions(tables)
  for (const [id, type] of Object.entries(tables.golemTypes)) {
    assertValidBands(type.heights, 'feet', `${appendPointer('/golemTypes', id)}/heights`)
  }
  assertValidBands(tables.movement.bands, 'fromAG', '/movement/bands')
  assertValidBands(tables.backfires, 'from', '/backfires', 1)
  assertValidBands(tables.fleshGolems.odours, 'fromRank', '/fleshGolems/odours', 0)
  assertAscending(tables.castCheck, 'triplePercent', 'doublePercent', '/castCheck')
  assertAscending(tables.damage, 'knockOutEN', 'killEN', '/damage')
}
