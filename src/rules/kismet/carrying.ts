import { citeCell } from '../calculation-trace.ts'
import type { CombatInputs } from './combat.ts'
import type { Sheet } from './schemas.ts'
import type { KismetContext } from './system.ts'
import { LAST_LISTED_STRENGTH } from './tables-schema.ts'

/** Above LAST_LISTED_STRENGTH, every 10 points of Strength multiply the capacity by 4. */
export function computeCarryingCapacity(
  { size, abilities }: CombatInputs,
  form: Sheet['form'],
  { tables: { heavyLoadLb }, trace }: KismetContext,
): Sheet['carrying'] {
  if (form === 'quadruped') trace.citeRulings('quadruped-load')
  const excessTens = Math.max(0, Math.ceil((abilities.str - LAST_LISTED_STRENGTH) / 10))
  const strengthKey = String(abilities.str - 10 * excessTens)
  const computeLoad = (path: string, thirds: number): number =>
    trace
      .startBreakdown(path)
      .add(
        'Strength',
        Math.floor((heavyLoadLb[strengthKey]! * thirds) / 3),
        citeCell(heavyLoadLb, strengthKey),
      )
      .transformTotal('Tremendous strength', (pounds) => pounds * 4 ** excessTens)
      .transformTotal(
        'Size and form',
        (pounds) => pounds * size.load[form],
        citeCell(size.load, form),
      ).total
  return {
    light: computeLoad('carrying.light', 1),
    medium: computeLoad('carrying.medium', 2),
    heavy: computeLoad('carrying.heavy', 3),
  }
}
