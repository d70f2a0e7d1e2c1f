import { joinText } from '../../common/format.ts'
import type { Trait } from '../kind.ts'
import type { Sheet } from './schemas.ts'

const COMMON_TRAITS: Trait[] = [
  {
    id: 'immunities',
    text: 'Immune to poison, disease, sleep, paralysis, stunning, and mind-affecting, death and necromancy effects.',
  },
  {
    id: 'no-constitution',
    text: 'No Constitution: ignores whatever calls for a Fortitude save, unless it is harmless or affects objects.',
  },
  {
    id: 'unliving',
    text: 'Ignores critical hits, massive and nonlethal damage, ability damage and drain, energy drain, fatigue and exhaustion.',
  },
  { id: 'no-needs', text: 'Needs no air, food or sleep.' },
  { id: 'destruction', text: 'Destroyed at 0 hit points, beyond raising or resurrection.' },
]

const PROFICIENCY: Record<Sheet['form'], string> = {
  biped: 'Proficient with natural weapons and, if humanoid, any it was made with; not with armour.',
  quadruped: 'Proficient with its natural weapons alone; not with armour.',
}

export function listTraits(
  form: Sheet['form'],
  fastHealing: number,
  darkvisionFt: number,
): Trait[] {
  const healing = fastHealing > 0 ? `Fast healing ${fastHealing}` : 'Never heals by itself'
  return [
    { id: 'senses', text: joinText('Low-light vision, and darkvision to ', darkvisionFt, ' ft.') },
    ...COMMON_TRAITS,
    { id: 'healing', text: joinText(healing, '; can be repaired.') },
    { id: 'proficiency', text: PROFICIENCY[form] },
  ]
}
