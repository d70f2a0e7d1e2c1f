import { Type } from 'typebox'
import { formatCount, formatNumber } from '../common/format.ts'
import { buildLinesSections, type Card, type CardSection } from './card.ts'

export const EmptyPlanReason = Type.Optional(
  Type.String({ description: 'If `total` is 0: which limit excludes every design.' }),
)

/** More plans than this would not fit a Discord message or a printed page. */
const MAX_LISTED_PLANS = 10

export function buildPlanListCard<Plan>(
  title: string,
  noun: string,
  { items, total, reason }: { items: Plan[]; total: number; reason?: string },
  buildSection: (plan: Plan, index: number) => CardSection,
): Card {
  const listedPlans = items.slice(0, MAX_LISTED_PLANS)
  const shownSuffix =
    listedPlans.length < total ? `, showing the best ${formatNumber(listedPlans.length)}` : ''
  return {
    title,
    subtitle: `${formatCount(total, noun)} within the limits${shownSuffix}`,
    fields: [],
    sections: reason
      ? buildLinesSections('Reason', [reason])
      : listedPlans.map((plan, index) => buildSection(plan, index)),
  }
}
