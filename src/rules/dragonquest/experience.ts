import { Type } from 'typebox'
import { defineNullable } from '../../common/schema.ts'
import { citeCell, type CalculationTrace } from '../calculation-trace.ts'
import { MAX_MAGIC_RANK } from './characteristics.ts'

export const ExperienceToNextRank = defineNullable(
  Type.Integer({ minimum: 0 }),
  'What the next rank in this magic costs the adept; null at rank 20.',
)

export function computeExperienceToNextRank(
  magic: { experienceMultiple: number },
  rank: number,
  trace: CalculationTrace,
): number | null {
  if (rank === MAX_MAGIC_RANK) return null
  return trace
    .startBreakdown('experienceToNextRank')
    .add(
      'Experience multiple × the next rank',
      magic.experienceMultiple * (rank + 1),
      citeCell(magic, 'experienceMultiple'),
    ).total
}
