import {
  buildField,
  formatEffectiveValue,
  formatLabel,
  buildTraitsSection,
  type Card,
  type CardField,
  type CardSection,
} from '../card.ts'
import { formatEffectLines } from '../effects.ts'
import { createDuration, HOUR } from '../units/duration.ts'
import { formatSigned } from '../../common/format.ts'
import { BASIC_COMMANDS } from './commands.ts'
import type { Sheet, State } from './schemas.ts'

function buildResistanceField(
  { resistance: { type, amount } }: Sheet,
  fullSheet: Sheet,
): CardField {
  const name = `${formatLabel(type)} resistance`
  if (amount === null) return buildField(name, 'Unknown')
  const fullAmount = formatSigned(fullSheet.resistance.amount ?? amount)
  return buildField(
    name,
    formatEffectiveValue(formatSigned(amount), fullAmount),
    'resistance.amount',
  )
}

function buildMovementField({ movement: { mode, speed } }: Sheet, fullSheet: Sheet): CardField {
  const fullSpeed = fullSheet.movement.speed
  if (!speed && !fullSpeed) return buildField('Movement', formatLabel(mode))
  const value = formatEffectiveValue(speed ?? 0, fullSpeed ?? 0)
  return buildField('Movement', `${formatLabel(mode)} ${value}`, 'movement.speed')
}

function formatCommands({ commands }: Sheet, isBasic: boolean): string {
  return (
    commands.filter((command) => BASIC_COMMANDS.includes(command) === isBasic).join(', ') || '—'
  )
}

export function buildCard(sheet: Sheet, fullSheet = sheet): Card {
  const buildCommandsField = (name: string, isBasic: boolean): CardField =>
    buildField(
      name,
      formatEffectiveValue(formatCommands(sheet, isBasic), formatCommands(fullSheet, isBasic)),
    )
  return {
    title: `${formatLabel(sheet.size)} animated object`,
    subtitle: `Rank ${sheet.rank}, ${sheet.resistance.type} essence`,
    fields: [
      ...(sheet.hitPoints ? [buildField('HP', sheet.hitPoints, 'hitPoints')] : []),
      buildResistanceField(sheet, fullSheet),
      buildMovementField(sheet, fullSheet),
      buildField('Runs for', sheet.activeDuration.text, 'activeDuration.seconds'),
    ],
    sections: [
      {
        title: 'Commands',
        fields: [
          buildCommandsField('Basic', true),
          buildCommandsField('Advanced', false),
          ...(sheet.controlDevice ? [buildField('Control device', sheet.controlDevice)] : []),
        ],
      },
      {
        title: 'Recharging',
        fields: [
          ...sheet.rests.map(({ rest, grants }, index) =>
            buildField(`Resting ${rest.text}`, grants.text, `rests.${index}.grants.seconds`),
          ),
          buildField(
            'Each fuel component',
            sheet.fuelPerComponent.text,
            'fuelPerComponent.seconds',
          ),
          ...(sheet.fuelComponent ? [buildField('Fuel', formatLabel(sheet.fuelComponent))] : []),
        ],
      },
      buildTraitsSection(sheet.traits),
    ],
  }
}

export function buildStateCard(sheet: Sheet, state: State): CardSection {
  const fields = [buildField('Status', formatLabel(state.status))]
  if (state.hitPoints !== undefined)
    fields.push(buildField('Hit points', `${state.hitPoints} / ${sheet.hitPoints}`))
  if (state.status !== 'destroyed') fields.push(buildField('Time left', state.activeRemaining.text))
  if (state.fuelSeconds)
    fields.push(buildField('From fuel', createDuration(state.fuelSeconds, HOUR).text))
  if (state.restedSeconds > 0) {
    fields.push(buildField('Rested', createDuration(state.restedSeconds, HOUR).text))
  }
  if (state.master) fields.push(buildField('Master', state.master))
  if (state.wild) fields.push(buildField('Wild', 'No master, no commands'))
  else if (state.missingCommands.length > 0) {
    fields.push(buildField('Missing commands', state.missingCommands.join(', ')))
  }
  const lines = formatEffectLines(state.effects)
  return { title: 'In play', fields, ...(lines.length > 0 && { lines }) }
}
