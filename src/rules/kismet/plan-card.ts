import { formatSigned } from '../../common/format.ts'
import { buildField, formatLabel, type Card, type CardSection } from '../card.ts'
import { buildPlanListCard } from '../plan-list-card.ts'
import { formatHitDice } from './hit-dice.ts'
import type { Plan, Plans } from './plan-schema.ts'

function buildPlanSection(plan: Plan, index: number): CardSection {
  const { design, madeOf, hitPoints, hardness, armorClass, meleeAttack, slam, cost } = plan
  return {
    title: `${index + 1}. ${formatLabel(design.size)}, ${madeOf}, ${formatHitDice(Number(design.hitDice))} HD`,
    fields: [
      buildField('Statistics', `HP ${hitPoints}, AC ${armorClass.normal}, hardness ${hardness}`),
      buildField('Slam', `${formatSigned(meleeAttack)}, ${slam.damage}`),
      buildField('Cost', cost.text),
    ],
  }
}

export function buildPlanCard(plans: Plans): Card {
  return buildPlanListCard('Custom construct plans', 'construct', plans, buildPlanSection)
}
