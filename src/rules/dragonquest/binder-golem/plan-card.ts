import { buildField, formatLabel, type Card, type CardSection } from '../../card.ts'
import { buildPlanListCard } from '../../plan-list-card.ts'
import { formatProbability } from '../../result-card.ts'
import { CHARACTERISTICS } from '../characteristics.ts'
import type { Plan, Plans } from './plan-schema.ts'

function buildPlanSection(plan: Plan, index: number): CardSection {
  const { design, stats, cost, time, expected, extraMaterialsPercent } = plan
  const extraMaterials =
    extraMaterialsPercent > 0 ? `, with ${extraMaterialsPercent}% extra materials` : ''
  return {
    title: `${index + 1}. ${formatLabel(design.type)}, ${design.height} ft, rank ${design.rank}`,
    fields: [
      buildField('Statistics', CHARACTERISTICS.map((key) => `${key} ${stats[key]}`).join(', ')),
      buildField(
        'One attempt',
        `${cost.text} and ${time.text} at ${plan.chance}%${extraMaterials}`,
      ),
      buildField('Expected', `${expected.cost.text} and ${expected.time.text}`),
      buildField('Success within budget', formatProbability(plan.probabilityWithinBudget)),
    ],
  }
}

export function buildPlanCard(plans: Plans): Card {
  return buildPlanListCard('Binder golem plans', 'golem', plans, buildPlanSection)
}
