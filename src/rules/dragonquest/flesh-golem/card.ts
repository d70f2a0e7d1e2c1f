import {
  buildField,
  formatLabel,
  buildLinesSections,
  buildTraitsSection,
  type Card,
  type CardField,
  type CardSection,
} from '../../card.ts'
import { formatCount } from '../../../common/format.ts'
import {
  buildCharacteristicFields,
  buildCombatSection,
  buildExperienceField,
  formatDamage,
  formatToughness,
} from '../card-parts.ts'
import { formatModifierLines } from '../effective-figures.ts'
import { formatInstructionLines } from '../instructions.ts'
import type { FleshSheet } from './sheet-schema.ts'
import type { FleshState } from './state.ts'

type Ability = FleshSheet['naturalWeapons'][number]

function formatAbilityTitle({ name, donor, part }: Ability): string {
  return `${name} (${donor}'s ${part})`
}

function formatAbility(ability: Ability): string {
  const details = [
    ability.baseChance !== undefined && `base chance ${ability.baseChance}%`,
    ability.damageModifier !== undefined && `damage ${formatDamage(ability.damageModifier)}`,
    ability.description,
  ].filter(Boolean)
  return `${formatAbilityTitle(ability)}${details.length > 0 ? `: ${details.join(', ')}` : ''}`
}

function buildNaturalWeaponFields(
  { baseChance, damageModifier, description }: Ability,
  path: string,
): CardField[] {
  const fields: CardField[] = []
  if (baseChance !== undefined)
    fields.push(buildField('Base chance', `${baseChance}%`, `${path}.baseChance`))
  if (damageModifier !== undefined)
    fields.push(buildField('Damage', formatDamage(damageModifier), `${path}.damageModifier`))
  if (description !== undefined) fields.push(buildField('Description', description))
  return fields
}

function buildNaturalWeaponSections({ naturalWeapons }: FleshSheet): CardSection[] {
  if (naturalWeapons.length === 0) return []
  const groups = naturalWeapons.map((weapon, index) => ({
    title: formatAbilityTitle(weapon),
    fields: buildNaturalWeaponFields(weapon, `naturalWeapons.${index}`),
  }))
  return [{ title: 'Natural weapons', lines: naturalWeapons.map(formatAbility), groups }]
}

/** The `weaponRanks` that no attack shows: natural weapons, and those whose limits apply. */
function buildOtherRankSections({ weaponRanks, combat }: FleshSheet): CardSection[] {
  const fields = Object.entries(weaponRanks)
    .filter(
      ([id, rank]) =>
        !combat?.attacks.some((attack) => attack.weapon === id && attack.rank === rank),
    )
    .map(([id, rank]) => buildField(formatLabel(id), rank, `weaponRanks.${id}`))
  return fields.length > 0 ? [{ title: 'Other weapon ranks', fields }] : []
}

export function buildCard(sheet: FleshSheet, fullSheet = sheet): Card {
  const { combat, toughness, ritual } = sheet
  return {
    title: 'Flesh golem',
    subtitle: `Rank ${sheet.rank}, from ${formatCount(sheet.donors.length, 'donor')}`,
    fields: buildCharacteristicFields(sheet.stats, fullSheet.stats),
    sections: [
      ...(combat ? [buildCombatSection(combat, fullSheet.combat ?? combat)] : []),
      ...buildNaturalWeaponSections(sheet),
      ...buildOtherRankSections(sheet),
      ...buildLinesSections('Talents', sheet.talents.map(formatAbility)),
      ...buildLinesSections('Harm', toughness ? [formatToughness(toughness)] : []),
      ...buildLinesSections(
        'Donors',
        sheet.donors.map(({ name, parts }) => `${name}: ${parts.join(', ')}`),
      ),
      ...buildLinesSections('Not inherited', sheet.notInherited.map(formatAbility)),
      {
        title: 'Ritual',
        fields: [
          buildField(
            'Construction',
            ritual.constructionTime.text,
            'ritual.constructionTime.seconds',
          ),
          buildField('Materials', ritual.materialCost.text, 'ritual.materialCost.sp'),
          buildExperienceField(sheet.experienceToNextRank),
        ],
      },
      buildTraitsSection(sheet.traits),
    ],
  }
}

export function buildStateCard({ stats }: FleshSheet, state: FleshState): CardSection {
  const vitalsFields = (['FT', 'EN'] as const).map((key) =>
    buildField(key, state[key] === null ? null : `${state[key]} / ${stats[key]}`),
  )
  const lines = [...formatModifierLines(state), ...formatInstructionLines(state.instructions)]
  return {
    title: 'In play',
    fields: [buildField('Status', formatLabel(state.status)), ...vitalsFields],
    ...(lines.length > 0 && { lines }),
  }
}
