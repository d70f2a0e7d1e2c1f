/** Checks an animated object whose sheet comes from a request. */
import { MAX_LIST_ITEMS } from '../../common/schema.ts'
import { validateStoredDocument } from '../../common/validation.ts'
import { assertSheetField, assertSheetRange } from '../sheet-checks.ts'
import { HOUR, MAX_DURATION } from '../units/duration.ts'
import { State, type Sheet } from './schemas.ts'
import { MAX_REST_HOURS } from './tables.ts'

export function assertPlayable({ commands, activeDuration, fuelPerComponent, rests }: Sheet): void {
  // A wild object's state lists all of them.
  validateStoredDocument(State.properties.missingCommands, commands, '/commands')
  assertSheetRange(activeDuration.seconds, 'activeDuration.seconds', 1, MAX_DURATION)
  assertSheetRange(fuelPerComponent.seconds, 'fuelPerComponent.seconds', 0, MAX_DURATION)
  assertSheetField(
    rests.length > 0 && rests.length <= MAX_LIST_ITEMS,
    'rests',
    `have 1 to ${MAX_LIST_ITEMS} items`,
  )
  for (const [index, { rest }] of rests.entries()) {
    const previousSeconds = rests[index - 1]?.rest.seconds ?? 0
    assertSheetRange(
      rest.seconds,
      `rests.${index}.rest.seconds`,
      previousSeconds,
      MAX_REST_HOURS * HOUR,
    )
  }
}
