import { Type, type Static } from 'typebox'
import { prependArticle } from '../../common/format.ts'
import { buildField, formatLabel, type CardField } from '../card.ts'
import type { Dice } from '../dice.ts'
import type { Roll } from '../roll.ts'
import { defineEnum, defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import { citeCell } from '../calculation-trace.ts'
import { AdvancedCommands, BASIC_COMMANDS, readCommands } from './commands.ts'
import { readSize } from './design.ts'
import { sizeFields } from './schemas.ts'
import { system, type Ruling, type StrifeContext } from './system.ts'
import { FAILURE_DIE, FAILURES, type FailureResult, type Size, type Tables } from './tables.ts'

const failureFields = {
  result: defineEnum(FAILURES),
  text: Type.String({ description: 'What happened, as a clause.' }),
  animated: Type.Boolean({ description: 'Whether it was animated despite the failure.' }),
  damage: Type.Optional(Type.Integer({ description: 'Dealt by an explosion.' })),
  radiusFt: Type.Optional(Type.Integer({ description: 'The radius of an explosion.' })),
  missingCommands: Type.Optional(
    Type.Array(Type.String(), { description: 'The commands that it lacks, if it was animated.' }),
  ),
}

export const Failure = setSchemaTitle('FailedAnimation', defineStrictObject(failureFields))
export type Failure = Static<typeof Failure>

export const ANIMATING_FAILURES: FailureResult[] = ['no-deactivation', 'missing-commands', 'wild']

export function getFailureResult(face: number, tables: Tables): FailureResult {
  return tables.failure.results[face]!
}

function rollMissingCommands(commands: string[], percent: number, dice: Dice): string[] {
  const remainingCommands = [...commands]
  const count = Math.ceil((commands.length * percent) / 100)
  return Array.from(
    { length: count },
    () =>
      remainingCommands.splice(dice.roll(remainingCommands.length, 'missing command') - 1, 1)[0]!,
  )
}

interface FailureInput {
  size: Size
  /** Basic and advanced. */
  commands: string[]
  /** The path of an explosion's `damage` in the result. */
  damagePath: string
}

function resolveFailureEffect(
  result: FailureResult,
  { size, commands, damagePath }: FailureInput,
  { tables: { failure }, trace }: StrifeContext,
  dice: Dice,
): Omit<Failure, 'result' | 'animated'> {
  switch (result) {
    case 'falls-apart':
      return { text: 'it fell apart, and is useless' }
    case 'explodes': {
      trace.citeRulings('explosion-size')
      const damage = trace
        .startBreakdown(damagePath)
        .add('Die', dice.roll(failure.explosionDie, 'explosion'), citeCell(failure, 'explosionDie'))
        .transformTotal(
          `Size ×${size.explosionMultiplier}`,
          (face) => face * size.explosionMultiplier,
          citeCell(size, 'explosionMultiplier'),
        ).total
      const radiusFt = failure.explosionRadiusFt
      return { text: `it exploded for ${damage} damage within ${radiusFt} ft`, damage, radiusFt }
    }
    case 'no-deactivation':
      trace.citeRulings('lost-basics')
      return { text: 'it came to life, but cannot be deactivated', missingCommands: ['deactivate'] }
    case 'missing-commands': {
      trace.citeRulings('missing-commands')
      const missingCommands = rollMissingCommands(commands, failure.missingCommandsPercent, dice)
      if (missingCommands.some((command) => command === 'activate' || command === 'deactivate')) {
        trace.citeRulings('lost-basics')
      }
      return { text: `it came to life without ${missingCommands.join(', ')}`, missingCommands }
    }
    case 'wild':
      trace.citeRulings('wild')
      return { text: 'it came to life wild, with no master or command', missingCommands: commands }
    default:
      return { text: 'nothing happened, and it may be tried again the next day' }
  }
}

export function rollFailure(input: FailureInput, context: StrifeContext, dice: Dice): Failure {
  const result = getFailureResult(dice.roll(FAILURE_DIE, 'animation failure'), context.tables)
  const animated = ANIMATING_FAILURES.includes(result)
  return { result, animated, ...resolveFailureEffect(result, input, context, dice) }
}

export function buildFailureFields({ result, damage }: Failure, damagePath: string): CardField[] {
  const fields = [buildField('Failure', formatLabel(result))]
  return damage === undefined ? fields : [...fields, buildField('Damage', damage, damagePath)]
}

const Input = defineStrictObject({ ...sizeFields, commands: Type.Optional(AdvancedCommands) })

export const animationFailure: Roll<Tables, Ruling, Static<typeof Input>, Failure> = {
  path: 'animations/failures',
  id: 'animation-failure',
  name: 'Animation failure',
  description:
    'Rolls the d6 for an animation that has failed, then any die for its explosion or its lost commands.',
  system,
  schemas: { input: Input, result: defineStrictObject(failureFields) },
  example: { size: 'large', commands: ['follow', 'protect', 'attack'] },
  performRoll(input, context, dice) {
    const size = readSize(input, context.tables).row
    const commands = [...BASIC_COMMANDS, ...readCommands(input.commands ?? [])]
    return rollFailure({ size, commands, damagePath: 'damage' }, context, dice)
  },
  formatSummary: ({ size, itemSize }, failure, actor) =>
    `${actor} rolled for the failed animation of ${size ? `${prependArticle(size)} object` : `an item of size ${itemSize}`}: ${failure.text}`,
  buildCard: (failure) => ({
    title: 'Animation failure',
    fields: buildFailureFields(failure, 'damage'),
    sections: [],
  }),
}
