import { Type } from 'typebox'
import { sumFields } from '../../../common/records.ts'
import { createActionDefiner } from '../../define-action.ts'
import type { ActionOutcome, ActionContext, StateTransition } from '../../action-types.ts'
import { createConflictError } from '../../../common/domain-error.ts'
import { defineStrictObject, defineInteger, defineText } from '../../../common/schema.ts'
import { GivenRolls } from '../../dice.ts'
import { HitInput, rollHit } from '../rolled-hit.ts'
import { applyModifiers } from '../effective-figures.ts'
import {
  subtractArmour,
  formatVitalsChange,
  formatUnspilled,
  applyHit,
  type Vitals,
  formatTotalDamage,
} from '../wounds.ts'
import { normalizeState, getVitals, type FleshGolem } from './state.ts'
import { DamageResult, HealResult } from './action-results.ts'

const defineAction = createActionDefiner<FleshGolem>()

export function assertAlive({ name, state }: ActionContext<FleshGolem>): void {
  if (state.status !== 'dead') return
  throw createConflictError(
    'dead',
    `${name} is dead. Only the GM can restore it, by setting \`status\` or undoing the event.`,
  )
}

export function assertConscious(context: ActionContext<FleshGolem>): void {
  assertAlive(context)
  if (context.state.status === 'active') return
  throw createConflictError('not-active', `${context.name} is unconscious. Heal it first.`)
}

function getLivingVitals(context: ActionContext<FleshGolem>): Vitals {
  const { name, state, trace } = context
  assertAlive(context)
  trace.citeRulings('flesh-in-play')
  const vitals = getVitals(state)
  if (vitals) return vitals
  throw createConflictError(
    'no-vitals',
    `${name}'s sheet lacks \`FT\` or \`EN\`. Set both in the \`stats\` of a donor of its muscles or organs.`,
  )
}

/** Both states must have vitals. */
function formatTransition(
  { name, before, after }: StateTransition<FleshGolem>,
  description: string,
  note?: string,
): string {
  const clauses = [
    `${name} ${description}: ${formatVitalsChange(getVitals(before)!, getVitals(after)!)}`,
    note,
    after.status !== before.status && `it is ${after.status}`,
  ]
  return clauses.filter(Boolean).join('; ')
}

function buildOutcome(
  context: ActionContext<FleshGolem>,
  description: string,
  after: Vitals,
  note?: string,
): ActionOutcome<FleshGolem> {
  const state = normalizeState(context.sheet, { ...context.state, ...after })
  const transition = { name: context.name, before: context.state, after: state }
  return { state, summary: formatTransition(transition, description, note) }
}

export const damageAction = defineAction({
  type: 'damage',
  description: 'Applies one hit, after armour.',
  input: defineStrictObject({
    ...HitInput.properties,
    injury: Type.Optional(
      defineText('A grievous injury. It goes in the history, for the GM to apply.'),
    ),
    rolls: GivenRolls,
  }),
  result: DamageResult,
  example: { amount: 12 },
  combineResults(transition, results) {
    const result = sumFields(results, ['damage', 'absorbed'], ['unspilled'])
    const note = formatUnspilled(result.unspilled ?? 0)
    return { summary: formatTransition(transition, formatTotalDamage(result.damage), note), result }
  },
  apply(context, input) {
    const before = getLivingVitals(context)
    const { hit, text, resultFields } = rollHit(input, context.dice)
    const { stats, toughness } = applyModifiers(context.sheet, context.state)
    const damage = subtractArmour(hit.amount, stats.NA ?? 0, hit)
    const { vitals, unspilled } = applyHit(before, toughness!, damage, hit.track, context.trace)
    const injury = input.injury ? ` and a grievous injury (${input.injury})` : ''
    return {
      ...buildOutcome(context, `took ${text}${injury}`, vitals, formatUnspilled(unspilled)),
      result: {
        damage,
        ...resultFields,
        absorbed: hit.amount - damage,
        ...(unspilled > 0 && { unspilled }),
      },
    }
  },
})

const defineHealedPoints = (key: string): Type.TOptional<Type.TInteger> =>
  Type.Optional(defineInteger(0, 100_000, `${key} regained, up to its full ${key}.`))

export const healAction = defineAction({
  type: 'heal',
  description:
    'Restores the given FT and EN. If both are omitted, it restores all of the lost FT and EN.',
  input: defineStrictObject({ FT: defineHealedPoints('FT'), EN: defineHealedPoints('EN') }),
  result: HealResult,
  example: { FT: 5, EN: 5 },
  apply(context, { FT, EN }) {
    const before = getLivingVitals(context)
    const full = getVitals(context.sheet.stats)!
    const defaultAmount = FT === undefined && EN === undefined ? Infinity : 0
    const after = {
      FT: Math.min(full.FT, before.FT + (FT ?? defaultAmount)),
      EN: Math.min(full.EN, before.EN + (EN ?? defaultAmount)),
    }
    return {
      ...buildOutcome(context, 'was healed', after),
      result: { FT: after.FT - before.FT, EN: after.EN - before.EN },
    }
  },
})
