import {
  buildField,
  buildLinesSections,
  formatEffectiveValue,
  formatLabel,
  buildTraitsSection,
  type Card,
  type CardField,
  type CardSection,
} from '../card.ts'
import { formatNumber, formatSigned } from '../../common/format.ts'
import { formatEffectLines } from '../effects.ts'
import { formatAttack, formatDefenceLines, formatEquipmentLines } from './combat-lines.ts'
import { formatHitDice } from './hit-dice.ts'
import { FEATURES } from './prices.ts'
import type { Sheet, State } from './schemas.ts'
import { hasFreeSlam } from './weapon-input.ts'

/** Builds the field of a figure that a state can change. `formatValue` is called for both sheets. */
type FigureBuilder = (
  name: string,
  formatValue: (sheet: Sheet) => string | number,
  breakdownPath?: string,
) => CardField

function formatPounds(weight: number): string {
  return `${formatNumber(weight)} lb`
}

function buildAbilityFields({ abilities }: Sheet): CardField[] {
  return Object.entries(abilities).map(([ability, score]) =>
    buildField(formatLabel(ability), score, score === null ? undefined : `abilities.${ability}`),
  )
}

function formatSlamDamage({ slam }: Sheet): string {
  return slam.damage + (slam.die > 1 && slam.damageBonus < 0 ? ' (at least 1)' : '')
}

function buildCombatFields(sheet: Sheet, buildFigure: FigureBuilder): CardField[] {
  const { attacks = [] } = sheet
  return [
    buildFigure('Touch AC', ({ armorClass }) => armorClass.touch, 'armorClass.touch'),
    buildFigure(
      'Flat-footed AC',
      ({ armorClass }) => armorClass.flatFooted,
      'armorClass.flatFooted',
    ),
    buildFigure('Initiative', ({ initiative }) => formatSigned(initiative), 'initiative'),
    buildField('Base attack', formatSigned(sheet.baseAttack), 'baseAttack'),
    buildFigure('Melee', ({ meleeAttack }) => formatSigned(meleeAttack), 'meleeAttack'),
    ...(hasFreeSlam(attacks)
      ? [buildFigure('Slam damage', formatSlamDamage, 'slam.damageBonus')]
      : []),
    ...attacks.map(({ name }, index) =>
      buildFigure(
        formatLabel(name),
        (source) => formatAttack(source.attacks![index]!),
        `attacks.${index}.bonus`,
      ),
    ),
    buildFigure('Ranged', ({ rangedAttack }) => formatSigned(rangedAttack), 'rangedAttack'),
    buildFigure('Grapple', ({ grapple }) => formatSigned(grapple), 'grapple'),
    buildFigure('Fortitude', ({ saves }) => formatSigned(saves.fortitude), 'saves.fortitude'),
    buildFigure('Reflex', ({ saves }) => formatSigned(saves.reflex), 'saves.reflex'),
    buildFigure('Will', ({ saves }) => formatSigned(saves.will), 'saves.will'),
    buildField('Hide', formatSigned(sheet.hide), 'hide'),
  ]
}

function buildBodyFields(sheet: Sheet, buildFigure: FigureBuilder): CardField[] {
  const { dimensionsFt, carrying } = sheet
  const dimension = sheet.form === 'biped' ? 'height' : 'length'
  return [
    buildFigure('Speed', ({ speedFt }) => `${speedFt} ft`, 'speedFt'),
    buildField('Space', `${sheet.spaceFt} ft`, 'spaceFt'),
    buildField('Reach', `${sheet.reachFt} ft`, 'reachFt'),
    buildField(`Minimum ${dimension}`, `${dimensionsFt.min} ft`, 'dimensionsFt.min'),
    buildField(`Maximum ${dimension}`, `${dimensionsFt.max} ft`, 'dimensionsFt.max'),
    buildField('Weight', formatPounds(sheet.weightLb), 'weightLb'),
    buildField('Light load', formatPounds(carrying.light), 'carrying.light'),
    buildField('Medium load', formatPounds(carrying.medium), 'carrying.medium'),
    buildField('Heavy load', formatPounds(carrying.heavy), 'carrying.heavy'),
  ]
}

function buildPriceFields({ featureCosts = {}, totalCost }: Sheet): CardField[] {
  if (!totalCost) return []
  const featureFields = FEATURES.flatMap(({ id, label }) =>
    featureCosts[id] ? [buildField(label, featureCosts[id].text, `featureCosts.${id}.cp`)] : [],
  )
  return [...featureFields, buildField('Total', totalCost.text, 'totalCost.cp')]
}

function buildCostSection(sheet: Sheet): CardSection {
  const { weightRangeLb, bodyCostRange, repair } = sheet
  return {
    title: 'Cost',
    fields: [
      buildField('Body', sheet.bodyCost.text, 'bodyCost.cp'),
      buildField(
        `Lightest, ${formatPounds(weightRangeLb.min)}`,
        bodyCostRange.min.text,
        'bodyCostRange.min.cp',
      ),
      buildField(
        `Heaviest, ${formatPounds(weightRangeLb.max)}`,
        bodyCostRange.max.text,
        'bodyCostRange.max.cp',
      ),
      ...buildPriceFields(sheet),
      buildField(
        'Repair',
        `${repair.costPerHitPoint.text} a hit point, ${repair.hitPointsPerDay} a day`,
        'repair.costPerHitPoint.cp',
      ),
    ],
    lines: [`Not priced: ${sheet.unpriced.join(', ')}.`],
  }
}

export function buildCard(sheet: Sheet, fullSheet = sheet): Card {
  const buildFigure: FigureBuilder = (name, formatValue, breakdownPath) =>
    buildField(
      name,
      formatEffectiveValue(formatValue(sheet), formatValue(fullSheet)),
      breakdownPath,
    )
  return {
    title: `${formatLabel(sheet.size)} construct`,
    subtitle: `${formatLabel(sheet.form)} of ${sheet.madeOf}, ${formatHitDice(sheet.hitDice)} HD`,
    fields: [
      buildField('HP', sheet.hitPoints, 'hitPoints'),
      buildFigure('AC', ({ armorClass }) => armorClass.normal, 'armorClass.normal'),
      buildFigure('Hardness', ({ hardness }) => hardness, 'hardness'),
      ...buildAbilityFields(sheet),
    ],
    sections: [
      { title: 'Combat', fields: buildCombatFields(sheet, buildFigure) },
      ...buildLinesSections('Defences', formatDefenceLines(sheet)),
      { title: 'Body', fields: buildBodyFields(sheet, buildFigure) },
      buildCostSection(sheet),
      buildTraitsSection(sheet.traits),
    ],
  }
}

export function buildStateCard(sheet: Sheet, state: State): CardSection {
  const lines = [...formatEquipmentLines(state), ...formatEffectLines(state.effects)]
  return {
    title: 'In play',
    fields: [
      buildField('Status', formatLabel(state.status)),
      buildField('Hit points', `${state.hitPoints} / ${sheet.hitPoints}`),
    ],
    ...(lines.length > 0 && { lines }),
  }
}
