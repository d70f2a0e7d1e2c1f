import { Type } from 'typebox'
import { sumFields } from '../../common/records.ts'
import { defineDamageElement } from '../elements.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { defineDiceAmount, parseDice, rollDice } from '../dice-notation.ts'
import { GivenRolls } from '../dice.ts'
import { createActionDefiner } from '../define-action.ts'
import type { ActionContext, StateTransition } from '../action-types.ts'
import { DamageResult } from './action-results.ts'
import { computeEffectiveSheet } from './effective-sheet.ts'
import { ELEMENTS, ExtraDamage, sumByElement, type DamagePart } from './energy.ts'
import type { CustomConstruct } from './schemas.ts'
import { MAX_HIT_POINTS, formatHitPointLoss } from '../hit-points.ts'
import { assertNotDestroyed, setHitPoints } from './state.ts'
import { parseWeaponDamage } from './weapon-input.ts'

const defineAction = createActionDefiner<CustomConstruct>()

function sumAmounts(parts: DamagePart[]): number {
  return parts.reduce((sum, { amount }) => sum + amount, 0)
}

/** Returns the damage that the construct's defences remove from `parts`, and that its weaknesses add. */
function computeEnergyAdjustments(
  { sheet, tables, trace }: ActionContext<CustomConstruct>,
  parts: DamagePart[],
): { resisted: number; added: number } {
  const adjustments = { resisted: 0, added: 0 }
  const totals = sumByElement(parts)
  for (const element of ELEMENTS) {
    const amount = totals[element]
    if (amount === undefined) continue
    trace.citeRulings('energy')
    const isImmune = sheet.immunities?.includes(element)
    const resisted = isImmune ? amount : Math.min(amount, sheet.resistances?.[element] ?? 0)
    adjustments.resisted += resisted
    if (sheet.weaknesses?.includes(element))
      adjustments.added += Math.floor((amount - resisted) * (tables.energy.weaknessMultiplier - 1))
  }
  return adjustments
}

function formatDamage(
  { name, before, after }: StateTransition<CustomConstruct>,
  taken: number,
  description: string,
): string {
  return formatHitPointLoss(name, taken, description, {
    before: before.hitPoints,
    after: after.hitPoints,
  })
}

export const damageAction = defineAction({
  type: 'damage',
  description:
    'One hit. Hardness is subtracted from it, and at 0 hit points the construct is destroyed.',
  input: defineStrictObject({
    amount: defineDiceAmount(MAX_HIT_POINTS, 'The damage, before hardness.'),
    element: Type.Optional(
      defineDamageElement(
        'electricity',
        'The element of the damage. It has no effect unless it is a type of energy.',
      ),
    ),
    extraDamage: Type.Optional(ExtraDamage),
    ignoreHardness: Type.Optional(
      Type.Boolean({ description: 'The hit bypasses hardness and damage reduction.' }),
    ),
    rolls: GivenRolls,
  }),
  result: DamageResult,
  example: { amount: 15 },
  combineResults(transition, results) {
    const result = sumFields(results, ['taken', 'absorbed'], ['resisted', 'added'])
    return { summary: formatDamage(transition, result.taken, 'damage in total'), result }
  },
  apply(context, { amount, element: givenElement, extraDamage = [], ignoreHardness }) {
    assertNotDestroyed(context)
    const element = ELEMENTS.find((energy) => energy === givenElement)
    const { name, sheet, state: before, dice, trace } = context
    const inputs = [
      { element, expression: parseDice(amount, '/amount', MAX_HIT_POINTS) },
      ...extraDamage.map((extra, index) => ({
        element: extra.element,
        expression: parseWeaponDamage(extra.amount, `/extraDamage/${index}/amount`),
      })),
    ]
    const parts = inputs.map((input) => ({
      element: input.element,
      amount: rollDice(input.expression, dice, 'Damage'),
    }))

    const rolled = sumAmounts(parts)
    const { resisted, added } = computeEnergyAdjustments(context, parts)
    const adjusted = rolled - resisted + added
    const { hardness, damageReduction = 0 } = computeEffectiveSheet(sheet, before)
    const reduced = Math.min(damageReduction, sumAmounts(parts.filter((part) => !part.element)))
    const absorbed = ignoreHardness ? 0 : Math.max(reduced, Math.min(adjusted, hardness))
    const taken = adjusted - absorbed
    const state = setHitPoints(sheet, before, Math.max(0, before.hitPoints - taken))
    if (damageReduction > 0) trace.citeRulings('damage-reduction')
    if (sheet.fastHealing > 0) trace.citeRulings('fast-healing')

    const clauses = [
      resisted > 0 && `it resisted ${resisted}`,
      added > 0 && `its weakness added ${added}`,
      absorbed > 0 && `${reduced > hardness ? 'damage reduction' : 'hardness'} stopped ${absorbed}`,
    ].filter(Boolean)
    const noun = element && extraDamage.length === 0 ? `${element} damage` : 'damage'
    const description = clauses.length > 0 ? `${noun} (${clauses.join(', ')})` : noun
    const summary = formatDamage({ name, before, after: state }, taken, description)
    const hasDice = inputs.some(({ expression }) => expression.terms.length > 0)
    return {
      state,
      summary,
      result: {
        taken,
        absorbed,
        ...(hasDice && { rolled }),
        ...(resisted > 0 && { resisted }),
        ...(added > 0 && { added }),
      },
    }
  },
})
