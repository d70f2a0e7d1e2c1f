import {
  buildField,
  formatLabel,
  buildTraitsSection,
  type Card,
  type CardSection,
} from '../../card.ts'
import { createDuration } from '../../units/duration.ts'
import { formatLength } from '../../units/length.ts'
import { formatNumber, formatSigned } from '../../../common/format.ts'
import {
  buildCharacteristicFields,
  buildCombatSection,
  buildExperienceField,
  formatToughness,
} from '../card-parts.ts'
import { formatModifierLines } from '../effective-figures.ts'
import { formatInstructionLines } from '../instructions.ts'
import { formatRankedAbility } from './abilities.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { canDryOut, type BinderState } from './state.ts'

/** Follows "every", so it is `minute` for 60 and `30 seconds` for 30. */
function formatInterval(seconds: number): string {
  return createDuration(seconds).text.replace(/^1 (?=\w+$)/, '')
}

function buildDamageLines(sheet: BinderSheet): string[] {
  return [
    formatToughness(sheet.toughness),
    ...Object.entries(sheet.damageMultiples).map(
      ([element, multiple]) => `${formatLabel(element)} attacks do ×${multiple} damage.`,
    ),
    ...Object.entries(sheet.exposure).map(
      ([hazard, { sides, modifier, everySeconds }]) =>
        `${formatLabel(hazard)}: d${sides}${modifier ? formatSigned(modifier) : ''} damage every ${formatInterval(everySeconds)}.`,
    ),
    ...(canDryOut(sheet)
      ? [`Loses ${sheet.agility.lostPerDryDay} AG a day unless kept moist, and is ruined at AG 0.`]
      : []),
  ]
}

function buildMindSection({ languages, attunements, ...sheet }: BinderSheet): CardSection {
  const { understands, speaks, speechRank } = languages
  return {
    title: 'Mind',
    fields: [
      buildField('Animal equivalent', formatLabel(sheet.animalEquivalent)),
      buildField('Understands', understands.join(', ') || "One of its creator's languages"),
      buildField(
        'Speaks',
        speechRank === null ? 'No' : `${speaks.join(', ')} at rank ${speechRank}`,
      ),
      buildField(
        'Attunements',
        `${attunements.length} of ${sheet.attunementSlots}`,
        'attunementSlots',
      ),
      buildField('Casts if possessed', sheet.possession.allowsCasting),
    ],
    lines: attunements.map(
      ({ name, kind }) => `${kind === 'weapon' ? formatLabel(name) : name} (${kind})`,
    ),
  }
}

function buildCreationSection({ instant, ritual, ...sheet }: BinderSheet): CardSection {
  if (instant) {
    const formingField = buildField(
      'Forms in',
      instant.formingTime.text,
      'instant.formingTime.seconds',
    )
    return {
      title: 'Instant Golem',
      fields: [
        formingField,
        buildField('Spell', formatLabel(instant.storage)),
        buildField('Master', instant.master),
      ],
    }
  }
  return {
    title: 'Ritual',
    fields: [
      buildField('Base chance', `${ritual.baseChance}%`, 'ritual.baseChance'),
      buildField('Construction', ritual.constructionTime.text, 'ritual.constructionTime.seconds'),
      buildField('Upgrade', ritual.upgradeTime.text, 'ritual.upgradeTime.seconds'),
      buildField('Materials', ritual.materialCost.text, 'ritual.materialCost.sp'),
      ...(ritual.bodyCost ? [buildField('Body', ritual.bodyCost.text, 'ritual.bodyCost.sp')] : []),
      buildField('Activation', `${sheet.activationFT} FT`, 'activationFT'),
      buildExperienceField(sheet.experienceToNextRank),
    ],
  }
}

export function buildCard(sheet: BinderSheet, fullSheet = sheet): Card {
  const { disguiseChance } = sheet
  return {
    title: `${sheet.typeName} golem`,
    subtitle: `${formatLength(sheet.height)}, rank ${sheet.rank}${sheet.instant ? ', instant' : ''}`,
    fields: [
      ...buildCharacteristicFields(sheet.stats, fullSheet.stats),
      ...(sheet.material ? [buildField('Material', sheet.material)] : []),
      buildField('Weight', `${formatNumber(sheet.weightLb)} lb`, 'weightLb'),
      buildField('Runs for', sheet.activeDuration.text, 'activeDuration.seconds'),
      ...(disguiseChance === null
        ? []
        : [buildField('Disguise', `${disguiseChance}%`, 'disguiseChance')]),
    ],
    sections: [
      buildCombatSection(sheet.combat, fullSheet.combat),
      { title: 'Harm', lines: buildDamageLines(sheet) },
      buildMindSection(sheet),
      buildCreationSection(sheet),
      buildTraitsSection(sheet.traits),
    ],
  }
}

export function buildStateCard(sheet: BinderSheet, state: BinderState): CardSection {
  const { stats } = sheet
  const { possessor, activeRemaining } = state
  const isSlowed = state.AG < stats.AG
  return {
    title: 'In play',
    fields: [
      buildField('Status', formatLabel(state.status)),
      buildField('FT', `${state.FT} / ${stats.FT}`),
      buildField('EN', `${state.EN} / ${stats.EN}`),
      ...(isSlowed || canDryOut(sheet) ? [buildField('AG', `${state.AG} / ${stats.AG}`)] : []),
      ...(activeRemaining.seconds > 0 ? [buildField('Time left', activeRemaining.text)] : []),
      ...(state.master ? [buildField('Master', state.master)] : []),
      ...(canDryOut(sheet) ? [buildField('Kept moist', state.keptMoist)] : []),
    ],
    lines: [
      ...(possessor
        ? [`Possessed by ${possessor.name}, with ${possessor.remaining.text} left`]
        : []),
      ...(possessor?.abilities ?? []).map((ability) => `Can use ${formatRankedAbility(ability)}`),
      ...formatModifierLines(state),
      ...state.injuries.map((injury) => `Injury: ${injury}`),
      ...formatInstructionLines(state.instructions),
    ],
  }
}
