/** Builds a request's `adept` from its crafter. */
import { appendPointer } from '../../../common/domain-error.ts'
import { omitUndefined } from '../../../common/records.ts'
import type { ActingCrafter } from '../../crafter.ts'
import { ADEPT_SKILLS, type Adept, type AdeptSkills } from '../casting/adept.ts'
import { findRank, getKnownRank } from './ranks.ts'
import { listAbilities, type Ranks } from './read-figures.ts'
import { getCrafter, type AdeptCrafter } from './schema.ts'
import { assertSameFigure } from '../../fill-figures.ts'

export type PossessingAdept = Adept & { abilities?: Ranks }

export function fillAdeptSkills(crafter: AdeptCrafter, adept: AdeptSkills = {}): AdeptSkills {
  const { skills } = crafter.figures
  if (!skills) return adept
  for (const skill of ADEPT_SKILLS)
    assertSameFigure(crafter.name, adept[skill], skills[skill] ?? 0, `/adept/${skill}`)
  return omitUndefined({ mechanician: skills.mechanician, philosopher: skills.philosopher })
}

export function fillAdept(crafter: AdeptCrafter, adept: Adept = {}): Adept {
  const filledAdept: Adept = { ...adept, ...fillAdeptSkills(crafter, adept), name: crafter.name }
  const { figures } = crafter
  for (const key of ['MA', 'WP', 'PC', 'magicResistance'] as const) {
    assertSameFigure(crafter.name, adept[key], figures[key], `/adept/${key}`)
    if (figures[key] !== undefined) filledAdept[key] = figures[key]
  }
  return filledAdept
}

export function fillPossessingAdept(
  crafter: AdeptCrafter,
  { abilities: requested = {}, ...adept }: PossessingAdept = {},
): PossessingAdept {
  const known = listAbilities(crafter.figures)
  const untracked = Object.entries(requested).filter(([name, rank]) => {
    const pointer = appendPointer('/adept/abilities', name)
    const knownRank = findRank(known, name) ?? getKnownRank(crafter, 'abilities', name, pointer)
    assertSameFigure(crafter.name, rank, knownRank, pointer)
    return knownRank === undefined
  })
  const abilities = { ...known, ...Object.fromEntries(untracked) }
  return { ...fillAdept(crafter, adept), ...(Object.keys(abilities).length > 0 && { abilities }) }
}

/** The `crafting` of an action that reads only the name of whoever acts. */
export const nameCrafting = {
  fillInput: (input: object, context: { crafter?: ActingCrafter }) => ({
    ...input,
    adept: { name: getCrafter(context).name },
  }),
}
