import { createDuration, HOUR, MINUTE, type Duration } from '../../units/duration.ts'
import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import type { DragonQuestContext } from '../system.ts'
import type { Spell } from '../tables/schema.ts'

export function addSpellSeconds(
  seconds: BreakdownBuilder,
  spell: Pick<Spell, 'minutes' | 'minutesPerRank'>,
  rank: number,
): BreakdownBuilder {
  return seconds
    .add('Base duration', spell.minutes * MINUTE, citeCell(spell, 'minutes'))
    .addIfNonZero(
      'Spell rank',
      spell.minutesPerRank * MINUTE * rank,
      citeCell(spell, 'minutesPerRank'),
    )
}

export function multiplyDuration(
  seconds: BreakdownBuilder,
  { trace }: DragonQuestContext,
  multiple = 1,
): Duration {
  if (multiple > 1) trace.citeRulings('multiple-effect')
  return createDuration(
    seconds.transformTotal('Multiple effect', (baseSeconds) => baseSeconds * multiple).total,
    HOUR,
  )
}
