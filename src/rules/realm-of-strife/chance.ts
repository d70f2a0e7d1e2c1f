import { Type, type Static } from 'typebox'
import { checkPrerequisites, meetsMinimum } from '../prerequisites.ts'
import { createValidationError, prefixErrorPointers } from '../../common/domain-error.ts'
import {
  defineStrictObject,
  setSchemaTitle,
  defineInteger,
  defineText,
  defineGmField,
} from '../../common/schema.ts'
import { formatCount, prependArticle } from '../../common/format.ts'
import { citeCell, type Step, type BreakdownBuilder } from '../calculation-trace.ts'
import { BASIC_COMMANDS } from './commands.ts'
import { assertCreatable, readSize } from './design.ts'
import { Design, type Sheet } from './schemas.ts'
import type { StrifeContext } from './system.ts'
import type { Tables } from './tables.ts'

export const animatorFigures = {
  level: Type.Optional(
    defineInteger(0, 1000, "The animator's level. The printed rules require 3 or more."),
  ),
  intellect: Type.Optional(
    defineInteger(0, 1000, "The animator's Intellect. The printed rules require 15 or more."),
  ),
  hasWorkshop: Type.Optional(
    Type.Boolean({ description: 'Whether they have a workspace big enough for the object.' }),
  ),
  spiritClass: Type.Optional(
    Type.Boolean({ description: 'Whether the animator is of a Spirit class.' }),
  ),
  castModifier: Type.Optional(defineInteger(-100, 100, 'Counts only if `spiritClass` is true.')),
}

const Animator = setSchemaTitle(
  'Animator',
  defineStrictObject({
    name: Type.Optional(defineText('Who makes the attempt, and becomes the master.')),
    ...animatorFigures,
  }),
)
type Animator = Static<typeof Animator>

export const AttemptInput = defineStrictObject({
  design: Design,
  animator: Type.Optional(Animator),
  baseChance: defineGmField(
    defineInteger(
      0,
      100,
      'The percentage for this size and rank. Required unless a house rule sets it.',
    ),
  ),
  modifier: defineGmField(defineInteger(-100, 100, "The GM's own modifier to the chance.")),
})
export type AttemptInput = Static<typeof AttemptInput>

export function checkAnimatorPrerequisites(
  { intellect, level, hasWorkshop }: Animator,
  tables: Tables,
): string[] {
  const { leastIntellect, leastLevel } = tables.animator
  return checkPrerequisites(
    {
      requirement: `Intellect ${leastIntellect} or more`,
      met: meetsMinimum(intellect, leastIntellect),
      pointer: '/animator/intellect',
    },
    {
      requirement: `level ${leastLevel} or more`,
      met: meetsMinimum(level, leastLevel),
      pointer: '/animator/level',
    },
    {
      requirement: 'a workspace big enough for the object',
      met: hasWorkshop,
      pointer: '/animator/hasWorkshop',
    },
  )
}

function addBaseChance(
  builder: BreakdownBuilder,
  { design, baseChance }: AttemptInput,
  tables: Tables,
): void {
  const { id, row } = readSize(design, tables)
  const { chanceByRank = {} } = row
  const tableChance = chanceByRank[design.rank]
  prefixErrorPointers('/design', () => assertCreatable(design, tables))
  if (baseChance !== undefined) builder.add('Base chance, as given', baseChance)
  else if (typeof tableChance === 'number') {
    builder.add(
      `Base chance: ${id}, rank ${design.rank}`,
      tableChance,
      citeCell(chanceByRank, `${design.rank}`),
    )
  } else {
    throw createValidationError(
      'base-chance-needed',
      '/baseChance',
      `\`baseChance\` is required: the available rules omit the success table, so the chance for ${prependArticle(id)} object at rank ${design.rank} is unknown. ` +
        `Give a value from 0 to 100, or have the GM add a house rule (\`sizes.${id}.chanceByRank.${design.rank}\`).`,
    )
  }
}

export function computeChance(
  input: AttemptInput,
  sheet: Sheet,
  { tables, trace }: StrifeContext,
): { chance: number; modifiers: Step[] } {
  trace.citeRulings('success-table', 'roll-under')
  const { attempt } = tables
  const { spiritClass, castModifier } = input.animator ?? {}
  const advancedCommandCount = sheet.commands.length - BASIC_COMMANDS.length
  const modifiers: Step[] = []
  const builder = trace.startBreakdown('chance', modifiers)

  addBaseChance(builder, input, tables)
  builder.addIfNonZero(
    formatCount(advancedCommandCount, 'advanced command'),
    -advancedCommandCount * attempt.penaltyPerCommand,
    citeCell(attempt, 'penaltyPerCommand'),
  )
  if (spiritClass) builder.addIfNonZero("Spirit class's Cast modifier", castModifier)
  else if (castModifier) builder.add('Cast modifier, not counted without a Spirit class', 0)
  builder
    .addIfNonZero("GM's modifier", input.modifier)
    .clampToMinimum('At least 0', 0)
    .clampToMaximum('At most 100', 100)
  return { chance: builder.total, modifiers }
}
