import { pickProperties } from '../../../common/records.ts'
import type { Redactor } from '../../kind.ts'
import type { FleshGolem } from './state.ts'

/** Keeps each ability linked to its entry in `donors`. Donors that share a name share a label. */
function createDonorLabeler(donors: { name: string }[]): (name: string) => string {
  return (name) => `Donor ${donors.findIndex((donor) => donor.name === name) + 1}`
}

function redactDonors<Donor extends { name: string }>(donors: Donor[]): Donor[] {
  const getLabel = createDonorLabeler(donors)
  return donors.map((donor) => ({ ...donor, name: getLabel(donor.name) }))
}

function redactAbilities<Ability extends { donor: string }>(
  abilities: Ability[],
  donors: { name: string }[],
): Ability[] {
  const getLabel = createDonorLabeler(donors)
  return abilities.map((ability) => ({ ...ability, donor: getLabel(ability.donor) }))
}

export const redactor: Redactor<FleshGolem> = {
  redactDesign: (design) => ({
    ...pickProperties(design, ['rank', 'PC', 'PB', 'TMR', 'adjustments', 'weapons']),
    donors: redactDonors(design.donors),
  }),
  redactSheet: (sheet) => ({
    ...pickProperties(sheet, [
      'kind',
      'rank',
      'stats',
      'weaponRanks',
      'odour',
      'ritual',
      'experienceToNextRank',
      'combat',
      'toughness',
      'traits',
      'rulings',
    ]),
    donors: redactDonors(sheet.donors),
    talents: redactAbilities(sheet.talents, sheet.donors),
    naturalWeapons: redactAbilities(sheet.naturalWeapons, sheet.donors),
    notInherited: redactAbilities(sheet.notInherited, sheet.donors),
  }),
  redactState: (state) =>
    pickProperties(state, ['status', 'FT', 'EN', 'secondsSinceRecovery', 'equipment']),
}
