import type { Trait } from '../kind.ts'
import { createDuration, HOUR, MINUTE } from '../units/duration.ts'
import { citeCell } from '../calculation-trace.ts'
import { BASIC_COMMANDS } from './commands.ts'
import { readSize } from './design.ts'
import type { Design, Sheet } from './schemas.ts'
import type { StrifeContext } from './system.ts'
import type { Size } from './tables.ts'

const MOVEMENT_TRAITS: Record<Sheet['movement']['mode'], string> = {
  ground: 'Moves over solid surfaces on some part of itself, where the GM finds that plausible.',
  carried: 'Cannot move itself, so someone must carry it.',
  hover: 'Floats just above the ground. It cannot climb through the air, and falls over a drop.',
  fly: 'Moves freely in three dimensions.',
}

const COMMON_TRAITS: Trait[] = [
  { id: 'mindless', text: 'Has no mind beyond the commands that it was made with.' },
  {
    id: 'shaped',
    text: 'Keeps the shape it had before animation. The GM judges what that can do.',
  },
  { id: 'fuel', text: 'The GM chooses which enchanting component fuels it.' },
]

function computeEssences(design: Design, size: Size, { trace }: StrifeContext): number | null {
  if (design.essences !== undefined || !size.essences) trace.citeRulings('essence-count')
  const essences = design.essences ?? size.essences
  if (!essences) return null
  return trace
    .startBreakdown('essences')
    .addIfNonZero('Size', size.essences ?? 0, citeCell(size, 'essences'))
    .transformTotal('As designed', () => essences).total
}

function computeResistance(
  essences: number,
  size: Size,
  { tables: { attempt }, trace }: StrifeContext,
): number {
  return trace
    .startBreakdown('resistance.amount')
    .add('Essences', essences, citeCell(size, 'essences'))
    .transformTotal(
      'Resistance for each',
      (count) => count * attempt.resistancePerEssence,
      citeCell(attempt, 'resistancePerEssence'),
    ).total
}

function computeMovement(design: Design, { tables, trace }: StrifeContext): Sheet['movement'] {
  const { movement: mode = 'ground', landSpeed } = design
  if (mode === 'carried') return { mode, speed: 0 }
  if (landSpeed === undefined) return { mode, speed: null }
  const speed = trace.startBreakdown('movement.speed').add('Land speed', landSpeed)
  if (mode !== 'ground') {
    const airborneRow = tables.movement[mode]
    const airborneSpeed = Math.round(landSpeed * airborneRow.speedMultiplier * 100) / 100
    speed.transformTotal(
      `×${airborneRow.speedMultiplier} to ${mode}`,
      () => airborneSpeed,
      citeCell(airborneRow, 'speedMultiplier'),
    )
  }
  return { mode, speed: speed.total }
}

function computePower({
  tables,
  trace,
}: StrifeContext): Pick<Sheet, 'activeDuration' | 'rests' | 'fuelPerComponent'> {
  trace.citeRulings('rest', 'fuel-rate')
  const { fuel } = tables
  const rests = Object.values(tables.rests).toSorted((a, b) => a.restHours - b.restHours)
  const bestRest = rests.reduce((a, b) => (b.activeHours > a.activeHours ? b : a))
  const activeSeconds = trace
    .startBreakdown('activeDuration.seconds')
    .add('Fully rested', bestRest.activeHours * HOUR, citeCell(bestRest, 'activeHours'))
  const fuelSeconds = trace
    .startBreakdown('fuelPerComponent.seconds')
    .add('One component', fuel.minutesPerComponent * MINUTE, citeCell(fuel, 'minutesPerComponent'))
  return {
    activeDuration: createDuration(activeSeconds.total, HOUR),
    rests: rests.map((row, index) => {
      const grantedSeconds = trace
        .startBreakdown(`rests.${index}.grants.seconds`)
        .add('The rest', row.activeHours * HOUR, citeCell(row, 'activeHours'))
      return {
        rest: createDuration(row.restHours * HOUR, HOUR),
        grants: createDuration(grantedSeconds.total, HOUR),
      }
    }),
    fuelPerComponent: createDuration(fuelSeconds.total, HOUR),
  }
}

export function computeSheet(design: Design, context: StrifeContext): Sheet {
  const size = readSize(design, context.tables)
  const essences = computeEssences(design, size.row, context)
  const movement = computeMovement(design, context)
  return {
    kind: 'animated-object',
    size: size.id,
    rank: design.rank,
    commands: [...BASIC_COMMANDS, ...(design.commands ?? [])],
    controlDevice: design.controlDevice ?? null,
    essences,
    resistance: {
      type: design.essence,
      amount: essences === null ? null : computeResistance(essences, size.row, context),
    },
    movement,
    ...(design.hitPoints && {
      hitPoints: context.trace.startBreakdown('hitPoints').add('As designed', design.hitPoints)
        .total,
    }),
    ...computePower(context),
    ...(design.fuelComponent && { fuelComponent: design.fuelComponent }),
    traits: [{ id: 'movement', text: MOVEMENT_TRAITS[movement.mode] }, ...COMMON_TRAITS],
    rulings: context.trace.rulings,
  }
}
