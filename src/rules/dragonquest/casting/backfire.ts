import { Type, type Static } from 'typebox'
import type { CardSection } from '../../card.ts'
import type { Dice } from '../../dice.ts'
import { defineStrictObject, setSchemaTitle } from '../../../common/schema.ts'
import { formatCount } from '../../../common/format.ts'
import { citeCell } from '../../calculation-trace.ts'
import { getCrafter } from '../crafting/schema.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Amount, BackfireRow } from '../tables/backfires.ts'
import { findBand, listBands } from '../tables/bands.ts'

const MAX_EFFECTS = 50
const MAX_SUMMARIZED_EFFECTS = 5

const Effect = defineStrictObject({
  roll: Type.Integer(),
  id: Type.String({ description: 'Its row in the `backfires` table.' }),
  text: Type.String(),
  amount: Type.Optional(Type.Integer({ description: 'The rolled number in `text`.' })),
  curse: Type.Boolean({ description: 'The adept may resist a curse.' }),
})
type Effect = Static<typeof Effect>

export const Backfire = setSchemaTitle(
  'Backfire',
  defineStrictObject(
    {
      effects: Type.Array(Effect),
      extraFatigue: Type.Integer({ description: 'FT lost on top of the FT spent.' }),
      unpaidFatigue: Type.Optional(
        Type.Integer({
          description: 'The drain that a crafter could not pay. Each point forced one more roll.',
        }),
      ),
      damage: Type.Optional(
        Type.Integer({
          description:
            'The FT drain from the forced rolls, which the adept takes as damage instead.',
        }),
      ),
    },
    'The results of a backfire, which the GM applies.',
  ),
)
export type Backfire = Static<typeof Backfire>

function rollAmount({ dice: count, sides, combine }: Amount, dice: Dice): number {
  const faces = Array.from({ length: count }, () => dice.roll(sides, 'backfire effect'))
  return faces.reduce((total, face) => (combine === 'add' ? total + face : total * face))
}

function rollEffect(row: BackfireRow, dice: Dice): Pick<Effect, 'text' | 'amount'> {
  if (!row.amount) return { text: row.text }
  const { unit } = row.amount
  const amount = rollAmount(row.amount, dice)
  const formattedAmount = formatCount(amount, unit, unit === 'hex' ? 'hexes' : undefined)
  return { text: row.text.replace('{amount}', formattedAmount), amount }
}

/** Appends `count` results to `effects`, and those that they call for. Returns their rows. */
function rollEffects(
  count: number,
  effects: Effect[],
  { tables, trace }: DragonQuestContext,
  dice: Dice,
): BackfireRow[] {
  const rows: BackfireRow[] = []
  let requiredRollCount = effects.length + count
  while (effects.length < Math.min(requiredRollCount, MAX_EFFECTS)) {
    const roll = dice.roll(100, 'backfire')
    const { id, row } = findBand(listBands(tables.backfires, 'from'), roll)!
    effects.push({ roll, id, ...rollEffect(row, dice), curse: row.curse ?? false })
    rows.push(row)
    requiredRollCount += row.moreRolls ?? 0
  }
  if (requiredRollCount > MAX_EFFECTS) trace.citeRulings('backfire-chain')
  return rows
}

export function rollBackfire(
  fatigueSpent: number,
  context: DragonQuestContext,
  dice: Dice,
): Backfire {
  const { trace } = context
  trace.citeRulings('backfire-result')
  const computeDrain = (row: BackfireRow): number => fatigueSpent * (row.fatigueMultiple ?? 0)
  const effects: Effect[] = []
  const drain = trace.startBreakdown('backfire.extraFatigue')
  for (const row of rollEffects(1, effects, context, dice))
    drain.addIfNonZero(
      'A multiple of the FT spent',
      computeDrain(row),
      citeCell(row, 'fatigueMultiple'),
    )

  const initialFT = (context.crafter && getCrafter(context).state.FT) ?? Infinity
  const unpaidFatigue = drain.total - Math.max(0, initialFT - fatigueSpent)
  if (unpaidFatigue <= 0) return { effects, extraFatigue: drain.total }

  trace.citeRulings('unpaid-drain')
  drain.add('More than the FT left', -unpaidFatigue)
  const damage = rollEffects(unpaidFatigue, effects, context, dice).reduce(
    (total, row) => total + computeDrain(row),
    0,
  )
  return { effects, extraFatigue: drain.total, unpaidFatigue, damage }
}

function formatEffect({ text, curse }: Effect): string {
  return `${text}${curse ? ' (a curse, which may be resisted)' : ''}`
}

function formatLosses({ extraFatigue, unpaidFatigue, damage }: Backfire): string[] {
  const lines: string[] = []
  if (extraFatigue > 0) lines.push(`Extra FT lost: ${extraFatigue}`)
  if (unpaidFatigue) lines.push(`Unpaid FT, each forcing one more roll: ${unpaidFatigue}`)
  if (damage) lines.push(`Damage to the adept: ${damage}`)
  return lines
}

/** The effects as sentences for an event's summary, with no final full stop. */
export function formatBackfire(backfire: Backfire): string {
  const { effects } = backfire
  const sentences = effects.slice(0, MAX_SUMMARIZED_EFFECTS).map(formatEffect)
  const omittedCount = effects.length - sentences.length
  if (omittedCount > 0) sentences.push(`And ${formatCount(omittedCount, 'more effect')}`)
  return [...sentences, ...formatLosses(backfire)].join('. ')
}

export function buildBackfireSection(backfire: Backfire): CardSection {
  const effectLines = backfire.effects.map((effect) => `${effect.roll}: ${formatEffect(effect)}`)
  return { title: 'Backfire', lines: [...effectLines, ...formatLosses(backfire)] }
}
