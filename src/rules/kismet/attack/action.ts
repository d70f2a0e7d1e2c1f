import { formatLabel } from '../../card.ts'
import { computeMeanRoll, rollDice } from '../../dice-notation.ts'
import { createActionDefiner } from '../../define-action.ts'
import type { OddsContext } from '../../action-types.ts'
import { buildResultCard } from '../../result-card.ts'
import { sumByElement } from '../energy.ts'
import type { CustomConstruct } from '../schemas.ts'
import { assertNotDestroyed } from '../state.ts'
import { D20 } from '../tables-schema.ts'
import { classifyAttack, FACE_PAIR_COUNT } from './classify.ts'
import { prepareAttack } from './prepare.ts'
import { AttackInput, AttackOdds, AttackResult, OUTCOMES } from './schemas.ts'
import { computeProbabilities } from '../../odds.ts'

const defineAction = createActionDefiner<CustomConstruct>()

function computeOdds(context: OddsContext<CustomConstruct>, input: AttackInput): AttackOdds {
  const { figures, outcomeCounts, damageByOutcome, extraDamage } = prepareAttack(context, input)
  const meanExtra = extraDamage.reduce((sum, part) => sum + computeMeanRoll(part.expression), 0)
  const computeDamageSum = (outcome: keyof typeof damageByOutcome): number =>
    outcomeCounts[outcome] *
    (computeMeanRoll(damageByOutcome[outcome], context.tables.attack.minimumDamage) + meanExtra)
  return {
    outcomes: computeProbabilities(FACE_PAIR_COUNT, OUTCOMES, outcomeCounts),
    expectedDamage: (computeDamageSum('hit') + computeDamageSum('critical')) / FACE_PAIR_COUNT,
    ...figures,
  }
}

export const attackAction = defineAction({
  type: 'attack',
  description:
    'One attack. The dice are the d20, a second d20 if it threatens a critical, the damage, then any energy damage.',
  input: AttackInput,
  result: AttackResult,
  example: { target: { ac: 18 } },
  odds: {
    schema: AttackOdds,
    compute: computeOdds,
    buildCard: (odds) => buildResultCard('Attack odds', 'One attack', AttackOdds, odds),
  },
  apply(context, input) {
    assertNotDestroyed(context)
    const { name, state, dice, tables } = context
    const { figures, check, damageByOutcome, extraDamage } = prepareAttack(context, input)
    const outcome = classifyAttack(check, dice.roll(D20, 'Attack'), () =>
      dice.roll(D20, 'Critical confirmation'),
    )
    const subject = `${name} attacked with its ${figures.weapon}`
    if (outcome === 'miss')
      return { state, summary: `${subject}: miss`, result: { outcome, damage: 0, ...figures } }

    const amount = rollDice(damageByOutcome[outcome], dice, 'Damage', tables.attack.minimumDamage)
    const energyParts = extraDamage.map(({ element, expression }) => ({
      amount: rollDice(expression, dice, `${formatLabel(element)} damage`),
      element,
    }))
    const hasEnergy = energyParts.length > 0
    const damage = energyParts.reduce((sum, part) => sum + part.amount, amount)
    return {
      state,
      summary: `${subject}: ${outcome} for ${damage} damage`,
      result: {
        outcome,
        damage,
        ...figures,
        ...(hasEnergy && { energyDamage: sumByElement(energyParts) }),
      },
      ...(context.target && { hit: { amount, ...(hasEnergy && { extraDamage: energyParts }) } }),
    }
  },
})
