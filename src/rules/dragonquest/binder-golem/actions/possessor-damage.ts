import { createDuration, MINUTE } from '../../../units/duration.ts'
import type { BinderState, Possessor } from '../state.ts'
import type { GolemActionContext } from './guards.ts'
import type { PossessorDamage, WillpowerCheck } from './results.ts'

function rollWillpowerCheck(
  { sheet: { possession }, dice }: GolemActionContext,
  WP: number | null,
  isKilled: boolean,
): WillpowerCheck {
  const multiple = isKilled ? possession.deathMultiple : possession.unconsciousMultiple
  if (WP === null) return { multiple, chance: null, passed: null }
  const chance = multiple * WP
  if (dice.roll(100, 'willpower check') <= chance) return { multiple, chance, passed: true }
  const minutes = dice.roll(possession.faintMinutesDie, 'minutes unconscious')
  return { multiple, chance, passed: false, unconsciousFor: createDuration(minutes * MINUTE) }
}

/** `lostEN` is the golem's loss from one hit. `previous` is the total for the preceding hits. */
export function accumulatePossessorDamage(
  context: GolemActionContext,
  { name, WP }: Possessor,
  lostEN: number,
  stateAfterHit: BinderState,
  previous?: PossessorDamage,
): PossessorDamage {
  context.trace.citeRulings('possession')
  return {
    name,
    fatigueLost:
      (previous?.fatigueLost ?? 0) + Math.floor(lostEN / context.sheet.possession.ENPerAdeptFT),
    willpowerCheck: stateAfterHit.possessor
      ? undefined
      : rollWillpowerCheck(context, WP, stateAfterHit.status === 'dead'),
  }
}

function formatWillpowerCheck({ multiple, passed, unconsciousFor }: WillpowerCheck): string {
  if (unconsciousFor) return `is thrown out, unconscious for ${unconsciousFor.text}`
  return passed
    ? 'is thrown out, but stays conscious'
    : `is thrown out, and must roll ${multiple} × WP`
}

export function formatPossessorDamage({
  name,
  fatigueLost,
  willpowerCheck,
}: PossessorDamage): string | undefined {
  const effects = [
    fatigueLost > 0 && `loses ${fatigueLost} FT`,
    willpowerCheck && formatWillpowerCheck(willpowerCheck),
  ].filter(Boolean)
  return effects.length > 0 ? `${name} ${effects.join(' and ')}` : undefined
}
