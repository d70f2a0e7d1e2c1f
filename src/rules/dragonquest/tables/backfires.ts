import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineStrictObject,
  defineInteger,
  defineText,
} from '../../../common/schema.ts'

const Amount = defineStrictObject(
  {
    dice: defineInteger(1, 4),
    sides: defineInteger(1, 100),
    combine: defineEnum(['add', 'multiply']),
    unit: defineEnum(['pulse', 'minute', 'hour', 'day', 'month', 'hex']),
  },
  'What is rolled for `{amount}` in the text.',
)
export type Amount = Static<typeof Amount>

export const BackfireRow = defineStrictObject({
  from: defineInteger(1, 100, 'The row runs from this roll up to the next row.'),
  text: defineText(),
  amount: Type.Optional(Amount),
  fatigueMultiple: Type.Optional(
    defineInteger(0, 100, 'Extra FT lost, as a multiple of the FT spent.'),
  ),
  curse: Type.Optional(Type.Boolean()),
  moreRolls: Type.Optional(defineInteger(0, 10)),
})
export type BackfireRow = Static<typeof BackfireRow>

const createDieAmount = (sides: number, unit: Amount['unit']): Amount => ({
  dice: 1,
  sides,
  combine: 'add',
  unit,
})
const createProductAmount = (sides: number, unit: Amount['unit']): Amount => ({
  dice: 2,
  sides,
  combine: 'multiply',
  unit,
})

function createFatigueRow(from: number, fatigueMultiple: number): BackfireRow {
  return { from, text: 'The adept is drained of a multiple of any FT spent', fatigueMultiple }
}

function createEffectRow(from: number, text: string, amount?: Amount): BackfireRow {
  return { from, text, ...(amount && { amount }) }
}

function createCurseRow(from: number, text: string, amount?: Amount): BackfireRow {
  return { ...createEffectRow(from, text, amount), curse: true }
}

function createImpairmentRows(id: string, from: number): Record<string, BackfireRow> {
  const text = `The adept is ${id} for {amount}`
  return {
    [`${id}-pulses`]: createCurseRow(from, text, createDieAmount(10, 'pulse')),
    [`${id}-minutes`]: createCurseRow(from + 1, text, createProductAmount(10, 'minute')),
    [`${id}-hours`]: createCurseRow(from + 2, text, createProductAmount(10, 'hour')),
    [`${id}-days`]: createCurseRow(from + 3, text, createDieAmount(10, 'day')),
  }
}

function createAilmentRows(id: string, from: number, effect: string): Record<string, BackfireRow> {
  const text = `The adept ${effect} for {amount}`
  return {
    [id]: createCurseRow(from, text, createDieAmount(10, 'day')),
    [`${id}-long`]: createCurseRow(from + 1, text, createProductAmount(10, 'day')),
  }
}

export const backfires: Record<string, BackfireRow> = {
  'fatigue-1': createFatigueRow(1, 1),
  'fatigue-2': createFatigueRow(10, 2),
  'fatigue-3': createFatigueRow(17, 3),
  'fatigue-4': createFatigueRow(22, 4),
  'fatigue-5': createFatigueRow(25, 5),
  reversed: createEffectRow(26, 'The magic turns on the adept'),
  'reversed-doubled': createEffectRow(31, 'The magic turns on the adept, doubled'),
  'reversed-tripled': createEffectRow(33, 'The magic turns on the adept, tripled'),
  'reversed-late': createEffectRow(
    34,
    'The magic turns on the adept after {amount}',
    createDieAmount(10, 'pulse'),
  ),
  'reversed-later': createEffectRow(
    36,
    'The magic turns on the adept after {amount}',
    createDieAmount(100, 'pulse'),
  ),
  'different-effect': createEffectRow(37, 'The magic does the opposite, or something else'),
  late: createEffectRow(40, 'The magic comes {amount} late', createDieAmount(10, 'pulse')),
  later: createEffectRow(42, 'The magic comes {amount} late', createDieAmount(100, 'pulse')),
  intermittent: createEffectRow(
    43,
    'The magic comes and goes, {amount} (or as many minutes) at a time',
    createDieAmount(10, 'pulse'),
  ),
  stray: createEffectRow(46, 'The magic finds a random target in range'),
  'stray-far': createEffectRow(49, 'The magic finds a random target within twice its range'),
  'stray-farther': createEffectRow(
    50,
    'The magic finds a random target within three times its range',
  ),
  'other-caster': createEffectRow(
    51,
    'A random entity within {amount} counts as the caster',
    createDieAmount(10, 'hex'),
  ),
  'stray-doubled': createEffectRow(52, 'The magic finds a random target, doubled'),
  'stray-late': createEffectRow(
    54,
    'The magic finds a random target after {amount}',
    createDieAmount(10, 'pulse'),
  ),
  'stray-later': createEffectRow(
    55,
    'The magic finds a random target after {amount}',
    createDieAmount(100, 'pulse'),
  ),
  'works-halved': createEffectRow(56, 'The magic works, halved'),
  works: createEffectRow(58, 'The magic works as cast'),
  'works-doubled': createEffectRow(59, 'The magic works, doubled'),
  'works-tripled': createEffectRow(60, 'The magic works, tripled'),
  ...createImpairmentRows('blind', 61),
  ...createImpairmentRows('deaf', 65),
  ...createImpairmentRows('mute', 69),
  ...createAilmentRows('no-smell', 73, 'cannot smell or taste'),
  ...createAilmentRows('no-touch', 75, 'cannot feel by touch'),
  ...createAilmentRows('insomnia', 77, 'regains only 1 FT an hour from sleep'),
  'skin-disease': createCurseRow(79, "A skin disease halves the adept's PB"),
  wasting: createCurseRow(81, 'The adept wastes away by 1 PS and 1 EN a day'),
  spasms: createCurseRow(
    82,
    'Bouts of spasms cost the adept 1 FT a pulse for {amount}',
    createDieAmount(10, 'pulse'),
  ),
  'asleep-pulses': createCurseRow(
    84,
    'The adept sleeps for {amount}',
    createDieAmount(10, 'pulse'),
  ),
  'asleep-minutes': createCurseRow(
    85,
    'The adept sleeps for {amount}',
    createProductAmount(10, 'minute'),
  ),
  migraines: createCurseRow(86, 'Migraines cost the adept 2 MA and 2 WP'),
  hallucinations: createCurseRow(
    88,
    'The adept hallucinates for {amount}',
    createDieAmount(10, 'hour'),
  ),
  arthritis: createCurseRow(
    89,
    'Arthritis costs the adept 4 MD and 4 AG, and 1 more FT for each hour of exercise',
  ),
  enfeebled: createCurseRow(
    91,
    'The adept is enfeebled by 4 PS and 4 EN, and exercise costs double FT',
  ),
  asthma: createCurseRow(93, "Asthma halves the adept's TMR, and exercise costs double FT"),
  senility: createCurseRow(94, 'Senility costs the adept 1 MA every two days'),
  'magic-forgotten': createCurseRow(
    96,
    'The adept forgets all magic for {amount}',
    createDieAmount(10, 'day'),
  ),
  'skills-forgotten': createCurseRow(
    97,
    'The adept forgets all skills for {amount}',
    createDieAmount(10, 'day'),
  ),
  'months-forgotten': createCurseRow(98, 'The adept forgets the last {amount}', {
    ...createDieAmount(10, 'month'),
    dice: 2,
  }),
  amnesia: createCurseRow(
    99,
    'The adept forgets everything for {amount}',
    createProductAmount(5, 'day'),
  ),
  'roll-twice': {
    from: 100,
    text: 'Further backfires follow, and all of them apply',
    moreRolls: 2,
  },
}
