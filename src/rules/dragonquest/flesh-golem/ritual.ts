import { Type, type Static } from 'typebox'
import { buildField, type Card } from '../../card.ts'
import type { Stage } from '../../crafter.ts'
import type { Dice } from '../../dice.ts'
import { countFaces, computeExpectation, defineOddsSchema } from '../../odds.ts'
import {
  checkPrerequisites,
  AssumedPrerequisites,
  buildAssumedSections,
  meetsMinimum,
} from '../../prerequisites.ts'
import { prefixErrorPointers } from '../../../common/domain-error.ts'
import { formatProbability } from '../../result-card.ts'
import type { Roll } from '../../roll.ts'
import { defineEnum, defineStrictObject, defineNumber, defineText } from '../../../common/schema.ts'
import { Duration, WEEK } from '../../units/duration.ts'
import { Silver } from '../../units/money.ts'
import { formatCount } from '../../../common/format.ts'
import { Adept, FLESH_SKILLS, getCreatorName } from '../casting/adept.ts'
import { defineSkillRank } from '../characteristics.ts'
import { detachTrace, createNestedContext } from '../../system.ts'
import { fillFleshRitual } from '../crafting/fill-rolls.ts'
import type { Ruling } from '../rulings.ts'
import { system, type DragonQuestContext } from '../system.ts'
import type { Tables } from '../tables/schema.ts'
import { FleshDesign } from './design.ts'
import { readDesign } from './read-design.ts'
import { fleshGolem } from './kind.ts'
import { FleshSheet } from './sheet-schema.ts'
import { computeRitualCost, computeRitualTime, computeSheet } from './sheet.ts'
import { createInitialState } from './state.ts'
import { makeFieldOptional } from '../../fill-figures.ts'

const OUTCOMES = ['success', 'accident'] as const

const Input = defineStrictObject({
  design: FleshDesign,
  adept: Type.Optional(Adept),
  assistant: Type.Optional(
    defineStrictObject(
      {
        name: Type.Optional(defineText()),
        skill: Type.Optional(defineEnum(FLESH_SKILLS)),
        rank: defineSkillRank('The ritual requires rank 6 or more.'),
      },
      'The Taxidermist or Undertaker.',
    ),
  ),
  hasLaboratory: Type.Optional(
    Type.Boolean({
      description: "The adept can work in a Binder's workshop, or the laboratory of an Alchemist.",
    }),
  ),
  hasMaterials: Type.Optional(Type.Boolean({ description: 'Every part has been found.' })),
})
type Input = Static<typeof Input>

const Result = defineStrictObject({
  outcome: defineEnum(OUTCOMES, 'The golem is completed with either outcome.'),
  succeeded: Type.Literal(true),
  accidentWeeks: Type.Array(Type.Integer(), {
    description: 'The weeks, from 1, with an accident for the GM to judge.',
  }),
  cost: Silver,
  time: Duration,
  assumedPrerequisites: AssumedPrerequisites,
  sheet: FleshSheet,
})
type Result = Static<typeof Result>

const isAccident = (roll: number, { fleshGolems }: Tables): boolean =>
  roll <= fleshGolems.accidentPercent

function prepareRitual(
  input: Input,
  context: DragonQuestContext,
): Pick<Result, 'cost' | 'time' | 'assumedPrerequisites'> & { design: FleshDesign } {
  const { assistantRank } = context.tables.fleshGolems
  context.trace.citeRulings('accidents')
  return {
    design: prefixErrorPointers('/design', () => readDesign(input.design, context.tables)),
    cost: computeRitualCost('cost.sp', input.design.rank, context),
    time: computeRitualTime('time.seconds', context),
    assumedPrerequisites: checkPrerequisites(
      {
        requirement: `a Taxidermist or Undertaker of rank ${assistantRank} or more`,
        met: meetsMinimum(input.assistant?.rank, assistantRank),
        pointer: '/assistant/rank',
      },
      {
        requirement: "a Binder's workshop, or the laboratory of an Alchemist",
        met: input.hasLaboratory,
        pointer: '/hasLaboratory',
      },
      { requirement: 'all the parts on hand', met: input.hasMaterials, pointer: '/hasMaterials' },
    ),
  }
}

interface Progress {
  /** The number of weeks that have been rolled. */
  week: number
  accidentWeeks: number[]
}

const INITIAL_PROGRESS: Progress = { week: 0, accidentWeeks: [] }

function rollWeek(previous: Progress, tables: Tables, dice: Dice): Progress {
  const week = previous.week + 1
  const newAccidents = isAccident(dice.roll(100, `week ${week}`), tables) ? [week] : []
  return { week, accidentWeeks: [...previous.accidentWeeks, ...newAccidents] }
}

function buildResult(
  { design, ...ritual }: ReturnType<typeof prepareRitual>,
  { accidentWeeks }: Progress,
  context: DragonQuestContext,
): Result {
  return {
    outcome: accidentWeeks.length > 0 ? 'accident' : 'success',
    succeeded: true,
    accidentWeeks,
    ...ritual,
    sheet: computeSheet(design, createNestedContext(context, 'sheet')),
  }
}

function rollStage(
  input: Input,
  previous: Progress | undefined,
  context: DragonQuestContext,
  dice: Dice,
): Stage<Result> {
  const ritual = prepareRitual(input, context)
  const { weeks } = context.tables.fleshGolems
  const progress = rollWeek(previous ?? INITIAL_PROGRESS, context.tables, dice)
  if (progress.week >= weeks) return { result: buildResult(ritual, progress, context) }
  const outcome = progress.accidentWeeks.includes(progress.week) ? 'an accident' : 'no accident'
  return { progress, summary: `week ${progress.week} of ${weeks}: ${outcome}`, seconds: WEEK }
}

function formatAccidents({ accidentWeeks: weeks }: Result): string {
  if (weeks.length === 0) return 'no accidents'
  return `${formatCount(weeks.length, 'accident')}, in ${weeks.length === 1 ? 'week' : 'weeks'} ${weeks.join(', ')}`
}

type Odds = Pick<Result, 'cost' | 'time'> & { outcomes: Record<Result['outcome'], number> }

/** The default card would list `successProbability`, which is 1, beside a lower `outcomes.success`. */
function buildOddsCard({ outcomes, cost, time }: Odds): Card {
  return {
    title: 'Shaping a flesh golem: exact odds',
    subtitle: 'The golem is finished with or without accidents',
    fields: [
      buildField('No accident', formatProbability(outcomes.success)),
      buildField('At least one accident', formatProbability(outcomes.accident)),
      buildField('Cost', cost.text, 'cost.sp'),
      buildField('Time', time.text, 'time.seconds'),
    ],
    sections: [],
  }
}

export const fleshRitual: Roll<Tables, Ruling, Input, Result> = {
  path: 'rituals/flesh-golem/attempts',
  id: 'flesh-golem-ritual',
  name: 'Shaping a flesh golem',
  description: 'Performs Shaping Flesh Golems. It always works, but each week risks an accident.',
  system,
  schemas: { input: Input, result: Result },
  example: {
    design: fleshGolem.example,
    assistant: { skill: 'undertaker', rank: 6 },
    hasLaboratory: true,
  },

  performRoll(input, context, dice) {
    const ritual = prepareRitual(input, context)
    let progress = INITIAL_PROGRESS
    while (progress.week < context.tables.fleshGolems.weeks)
      progress = rollWeek(progress, context.tables, dice)
    return buildResult(ritual, progress, context)
  },

  getActorNamePath: () => ['adept', 'name'],
  formatSummary: (input, result, actor) =>
    `${getCreatorName(input, actor)} spent ${result.cost.text} and ${result.time.text} shaping a flesh golem, with ${formatAccidents(result)}`,

  buildCard: (result) => ({
    title: 'Shaping Flesh Golems',
    fields: [
      buildField('Accidents', result.accidentWeeks.length),
      buildField('Cost', result.cost.text, 'cost.sp'),
      buildField('Time', result.time.text, 'time.seconds'),
    ],
    sections: buildAssumedSections(result.assumedPrerequisites),
  }),

  odds: {
    schema: defineOddsSchema(
      OUTCOMES,
      { cost: Silver },
      { cost: Silver, time: Duration, expectedAccidents: defineNumber(0, 1000) },
    ),
    buildCard: buildOddsCard,
    calculate(input, context) {
      const { cost, time } = prepareRitual(input, context)
      const { weeks } = context.tables.fleshGolems
      const faceCounts = countFaces(100, OUTCOMES, (face) =>
        isAccident(face, context.tables) ? 'accident' : 'success',
      )
      const success = (faceCounts.success / 100) ** weeks
      return {
        outcomes: { success, accident: 1 - success },
        successProbability: 1,
        expectedAccidents: (weeks * faceCounts.accident) / 100,
        cost,
        time,
        expected: computeExpectation({ successes: 1, cases: 1 }, time.seconds, () => ({ cost })),
      }
    },
  },

  crafting: {
    input: defineStrictObject({
      ...Input.properties,
      design: makeFieldOptional(FleshDesign, 'rank'),
    }),
    fillInput: fillFleshRitual,
    getPrice: (input, context) => ({ silver: prepareRitual(input, detachTrace(context)).cost.sp }),
    project: {
      getSeconds: () => WEEK,
      getRemainingSeconds: (_input, progress: Progress | undefined, { tables }) =>
        (tables.fleshGolems.weeks - (progress?.week ?? 0)) * WEEK,
      isSuccess: ({ succeeded }) => succeeded,
      rollStage,
    },
  },

  creates: {
    kind: fleshGolem,
    buildConstruct: (input, { sheet }, tables, actor) => ({
      design: { ...readDesign(input.design, tables), creator: getCreatorName(input, actor) },
      sheet,
      state: createInitialState(sheet),
    }),
  },
}
