import { createInvalidFieldError } from '../../../common/domain-error.ts'
import { readName } from '../../../common/names.ts'
import type { DragonQuestContext } from '../system.ts'
import {
  ATTACKER_WITHOUT_FT,
  INCAPACITATED,
  STUNNED,
  TARGET_WITHOUT_FT,
  type Range,
  type Situation,
} from '../tables/situations.ts'
import type { Combatant } from './combatant.ts'

export interface Engagement {
  attacker: Combatant
  /** Undefined unless the target is saved. */
  target?: Combatant
  range: Range
}

interface Situations {
  applied: Situation[]
  /** A label for each requested situation that has no effect, with the cause. */
  ignoredLabels: string[]
}

function readRequestedSituations(
  names: string[],
  table: Record<string, Situation>,
): Set<Situation> {
  const situations = new Set<Situation>()
  for (const [index, name] of names.entries()) {
    const pointer = `/situations/${index}`
    const { row } = readName(name, table, 'situation', pointer)
    const conflict = situations
      .values()
      .find((other) => other !== row && other.group && other.group === row.group)
    if (conflict) {
      const detail = `\`situations\` has both "${conflict.name}" and "${row.name}", which are mutually exclusive. Remove one.`
      throw createInvalidFieldError(pointer, detail)
    }
    situations.add(row)
  }
  return situations
}

function listRecordedSituationIds({ attacker, target }: Engagement): string[] {
  return [
    attacker.state.FT === 0 && ATTACKER_WITHOUT_FT,
    target?.state.FT === 0 && TARGET_WITHOUT_FT,
    target !== undefined && target.state.status !== 'active' && INCAPACITATED,
  ].filter((id) => id !== false)
}

/** Combines the situations in `names` with those that the records show, each once. */
export function resolveSituations(
  names: string[],
  engagement: Engagement,
  { tables, trace }: DragonQuestContext,
): Situations {
  const { situations: table } = tables.attacks
  const { range, target } = engagement
  const requested = readRequestedSituations(names, table)
  const recorded = listRecordedSituationIds(engagement).map((id) => table[id]!)
  if (target && target.state.status !== 'active') trace.citeRulings('incapacitated-golem')

  const situations: Situations = { applied: [], ignoredLabels: [] }
  for (const row of requested.union(new Set(recorded))) {
    if (target && row === table[STUNNED]) {
      trace.citeRulings('golem-stun')
      situations.ignoredLabels.push(`${row.name} (golems do not stun)`)
    } else if (row[range] !== undefined) situations.applied.push(row)
    else if (requested.has(row))
      situations.ignoredLabels.push(`${row.name} (not in ${range} combat)`)
  }
  return situations
}
