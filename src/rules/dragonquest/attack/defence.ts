import { createInvalidFieldError } from '../../../common/domain-error.ts'
import type { BreakdownBuilder } from '../../calculation-trace.ts'
import { listDefenceParts, type DefencePart } from '../effective-figures.ts'
import type { DragonQuestContext } from '../system.ts'
import type { AttackTables } from '../tables/attacks.ts'
import type { Situation } from '../tables/situations.ts'
import type { Combatant } from './combatant.ts'
import type { AttackInput } from './schema.ts'
import type { Engagement } from './situations.ts'

function listGivenParts({
  defence,
  magicalDefence = 0,
}: Extract<AttackInput['target'], { defence: number }>): DefencePart[] {
  if (magicalDefence > defence) {
    const detail = `\`magicalDefence\` (${magicalDefence}) must not exceed \`defence\` (${defence}), which includes it.`
    throw createInvalidFieldError('/target/magicalDefence', detail)
  }
  return [
    { label: "Target's defence", value: defence - magicalDefence, source: 'body' },
    { label: "Target's magical defence", value: magicalDefence, source: 'magic' },
  ]
}

function listSavedParts({ sheet, state }: Combatant): DefencePart[] {
  return listDefenceParts(sheet, state).map((part) => ({
    ...part,
    label: `Target's ${part.label}`,
  }))
}

/** §6.10: a shield covers the front hexes against melee and ranged attacks. */
function isShieldEffective(
  situations: Situation[],
  { target, range }: Engagement,
  { meleeOnlyShieldIds }: AttackTables,
): boolean {
  const shield = target?.state.equipment?.shield
  if (!shield || situations.some((row) => row.bypassesShield)) return false
  return range === 'melee' || (range === 'ranged' && !meleeOnlyShieldIds.includes(shield.id))
}

export function subtractDefence(
  chance: BreakdownBuilder,
  input: AttackInput['target'],
  situations: Situation[],
  engagement: Engagement,
  { tables }: DragonQuestContext,
): void {
  const parts = 'defence' in input ? listGivenParts(input) : listSavedParts(engagement.target!)
  const canDefend = !situations.some((row) => row.leavesOnlyMagicalDefence)
  const isEffective = {
    magic: true,
    body: canDefend,
    shield: canDefend && isShieldEffective(situations, engagement, tables.attacks),
  }
  const undefendedChance = chance.total
  for (const { label, value, source } of parts.filter((part) => part.value !== 0)) {
    if (isEffective[source]) chance.add(label, -value)
    else chance.add(`${label} (does not apply)`, 0)
  }
  chance.clampToMaximum('Defence is never below 0', undefendedChance)
}
