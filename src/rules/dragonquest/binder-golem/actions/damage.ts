import { Type } from 'typebox'
import { sumFields } from '../../../../common/records.ts'
import { GivenRolls } from '../../../dice.ts'
import type { ActionOutcome, StateTransition } from '../../../action-types.ts'
import { createValidationError } from '../../../../common/domain-error.ts'
import {
  defineEnum,
  defineStrictObject,
  describeSchema,
  defineText,
} from '../../../../common/schema.ts'
import { createDuration, DurationInput, HOUR, readDuration } from '../../../units/duration.ts'
import { formatCount } from '../../../../common/format.ts'
import { buildPossessorLoss } from '../../crafting/possessor.ts'
import { assertListCapacity } from '../../../list-capacity.ts'
import { HitInput, rollHit, type Hit } from '../../rolled-hit.ts'
import { HAZARDS } from '../../tables/golem-type.ts'
import {
  subtractArmour,
  formatVitalsChange,
  formatUnspilled,
  applyHit,
  formatTotalDamage,
} from '../../wounds.ts'
import { computeEffectiveSheet } from '../effective-sheet.ts'
import { extendExposure } from '../exposure.ts'
import type { BinderGolem } from '../types.ts'
import { normalizeState, type BinderState } from '../state.ts'
import { defineAction, assertAlive, type GolemActionContext } from './guards.ts'
import { accumulatePossessorDamage, formatPossessorDamage } from './possessor-damage.ts'
import { DamageResult, ExposeResult, type DamageTotal, type PossessorDamage } from './results.ts'

function formatDamage(
  { name, before, after }: StateTransition<BinderGolem>,
  description: string,
  { unspilled = 0, possessor }: Omit<DamageTotal, 'damage'>,
): string {
  const statusChange = after.status === 'dead' ? 'it is dead' : 'it has stopped'
  const clauses = [
    `${name} ${description}: ${formatVitalsChange(before, after)}`,
    formatUnspilled(unspilled),
    ...after.injuries.slice(before.injuries.length).map((injury) => `grievous injury: ${injury}`),
    after.status !== before.status && statusChange,
    possessor && formatPossessorDamage(possessor),
  ]
  return clauses.filter(Boolean).join('; ')
}

/** Accumulates a sequence of hits on one golem, and their effects on its possessor. */
class DamageAccumulator {
  state: BinderState
  readonly hits: number[] = []
  private unspilled = 0
  private possessorDamage?: PossessorDamage
  private readonly context: GolemActionContext

  constructor(context: GolemActionContext) {
    this.context = context
    this.state = context.state
  }

  addHit(damage: number, track?: Hit['track']): void {
    const { sheet, trace } = this.context
    const before = this.state
    const { vitals, unspilled } = applyHit(before, sheet.toughness, damage, track, trace)
    this.state = normalizeState(sheet, { ...before, ...vitals })
    this.unspilled += unspilled
    this.hits.push(damage)
    if (before.possessor) {
      this.possessorDamage = accumulatePossessorDamage(
        this.context,
        before.possessor,
        before.EN - this.state.EN,
        this.state,
        this.possessorDamage,
      )
    }
  }

  get totalDamage(): number {
    return this.hits.reduce((total, hit) => total + hit, 0)
  }

  buildOutcome<Result extends object>(
    description: string,
    result: Result,
    injury?: string,
  ): ActionOutcome<BinderGolem> & { result: DamageTotal & Result } {
    const { state, possessorDamage, totalDamage, unspilled, context } = this
    const after = injury ? { ...state, injuries: [...state.injuries, injury] } : state
    const transition = { name: context.name, before: context.state, after }
    return {
      state: after,
      summary: formatDamage(transition, description, { unspilled, possessor: possessorDamage }),
      ...buildPossessorLoss(context.state.possessor, possessorDamage?.fatigueLost),
      result: {
        damage: totalDamage,
        ...result,
        ...(unspilled > 0 && { unspilled }),
        possessor: possessorDamage,
      },
    }
  }
}

export const damageAction = defineAction({
  type: 'damage',
  description:
    'Applies one hit, after weaknesses and armour. If the hit ends a possession, it rolls the Willpower check of the adept.',
  input: defineStrictObject({
    ...HitInput.properties,
    injury: Type.Optional(defineText('A grievous injury that the hit leaves.')),
    rolls: GivenRolls,
  }),
  result: DamageResult,
  example: { amount: 12, element: 'fire' },
  combineResults(transition, results) {
    const possessorDamages = results.flatMap(({ possessor }) => possessor ?? [])
    // A willpower check ends the possession, so only the last item can have one.
    const lastDamage = possessorDamages.at(-1)
    const result = {
      ...sumFields(results, ['damage', 'absorbed'], ['unspilled']),
      possessor: lastDamage && {
        ...lastDamage,
        ...sumFields(possessorDamages, ['fatigueLost'], []),
      },
    }
    return { summary: formatDamage(transition, formatTotalDamage(result.damage), result), result }
  },
  apply(context, input) {
    const { sheet, state, trace } = context
    assertAlive(context)
    if (input.injury) assertListCapacity(state.injuries, 'injuries', 'Repair one first.')
    const { hit, text, resultFields } = rollHit(input, context.dice)
    const multiples: Partial<Record<string, number>> = sheet.damageMultiples
    const multiple = (hit.element && multiples[hit.element]) ?? 1
    if (multiple !== 1) trace.citeRulings('double-before-armour')

    const { NA } = computeEffectiveSheet(sheet, state).stats
    const accumulator = new DamageAccumulator(context)
    accumulator.addHit(subtractArmour(hit.amount * multiple, NA, hit), hit.track)
    const absorbed = hit.amount * multiple - accumulator.totalDamage
    const description = `took ${text}${multiple === 1 ? '' : ` (×${multiple})`}`
    return accumulator.buildOutcome(
      description,
      { ...resultFields, multiple, absorbed },
      input.injury,
    )
  },
})

export const exposeAction = defineAction({
  type: 'expose',
  description:
    'Rolls the damage from time spent in fire or water. An incomplete interval counts towards the next `expose`, unless the clock first passes the end of this exposure. It does not move the clock.',
  input: defineStrictObject({
    hazard: defineEnum(HAZARDS, 'Fire harms clay, rag and wood; immersion harms clay.'),
    seconds: describeSchema(DurationInput, 'How long it is exposed: an hour at most.'),
    rolls: GivenRolls,
  }),
  result: ExposeResult,
  example: { hazard: 'fire', seconds: 60 },
  apply(context, { hazard, seconds: input }) {
    const seconds = readDuration(input, '/seconds')
    if (seconds > HOUR) {
      throw createValidationError(
        'exposure-too-long',
        '/seconds',
        `\`seconds\` (${seconds}) must not exceed ${HOUR} (1 hour). Split a longer exposure into several actions.`,
      )
    }
    assertAlive(context)
    context.trace.citeRulings('exposure')

    const { sheet, state } = context
    const hazardRule = sheet.exposure[hazard]
    const accumulator = new DamageAccumulator(context)
    if (hazardRule && seconds > 0) {
      const { intervalCount, exposure } = extendExposure(
        state.exposure?.[hazard],
        seconds,
        hazardRule.everySeconds,
      )
      accumulator.state = { ...state, exposure: { ...state.exposure, [hazard]: exposure } }
      while (accumulator.hits.length < intervalCount && accumulator.state.status !== 'dead') {
        accumulator.addHit(
          Math.max(
            1,
            context.dice.roll(hazardRule.sides, `${hazard} damage`) + hazardRule.modifier,
          ),
        )
      }
    }
    const { hits } = accumulator
    const damageSuffix =
      hits.length > 0
        ? ` and took ${accumulator.totalDamage} damage in ${formatCount(hits.length, 'hit')}`
        : ''
    const location = hazard === 'fire' ? 'in fire' : 'under water'
    return accumulator.buildOutcome(
      `spent ${createDuration(seconds).text} ${location}${damageSuffix}`,
      { hits },
    )
  },
})
