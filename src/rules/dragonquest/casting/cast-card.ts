import { buildField, formatLabel, type CardField, type CardSection } from '../../card.ts'
import { buildAssumedSections } from '../../prerequisites.ts'
import type { RollCard } from '../../roll.ts'
import { formatSigned } from '../../../common/format.ts'
import { buildBackfireSection, formatBackfire } from './backfire.ts'
import type { Cast, CastOutcome } from './cast-check.ts'

const OUTCOME_TEXT: Record<CastOutcome, string> = {
  triple: 'a triple effect',
  double: 'a double effect',
  success: 'a success',
  failure: 'a failure',
  backfire: 'a backfire',
}

/** Example: `a success at 66%`. The effects of a backfire follow as sentences. */
export function formatCast({ outcome, chance, backfire }: Cast): string {
  const effectsSuffix = backfire ? `. ${formatBackfire(backfire)}` : ''
  return `${OUTCOME_TEXT[outcome]} at ${chance}%${effectsSuffix}`
}

export function buildCastCard(
  title: string,
  cast: Cast & { assumedPrerequisites: string[] },
  fields: CardField[],
  sections: CardSection[] = [],
): RollCard {
  return {
    title,
    fields: [
      buildField('Outcome', formatLabel(cast.outcome)),
      buildField('Chance', `${cast.chance}%`, 'chance'),
      ...fields,
    ],
    sections: [
      {
        title: 'Chance',
        lines: cast.modifiers.map((step) => `${step.label}: ${formatSigned(step.value)}`),
      },
      ...(cast.backfire ? [buildBackfireSection(cast.backfire)] : []),
      ...sections,
      ...buildAssumedSections(cast.assumedPrerequisites),
    ],
  }
}
