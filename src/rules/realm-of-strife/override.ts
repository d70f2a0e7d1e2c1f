import { normalizePersonName } from '../../common/names.ts'
import { createValidationError, type DomainError } from '../../common/domain-error.ts'
import { normalizeEffects } from '../effects.ts'
import { readDuration } from '../units/duration.ts'
import { createCommandFinder } from './commands.ts'
import type { Override, Sheet, State } from './schemas.ts'
import { applyRest, setPower } from './state.ts'
import { assertAtMostMaximum } from '../hit-points.ts'

function createContradictionError(field: keyof State, reason: string): DomainError {
  return createValidationError(
    'contradictory-state',
    `/${field}`,
    `\`${field}\` ${reason}. Change it, or omit it.`,
  )
}

function readMissingCommands(inputs: string[], { commands }: Sheet): string[] {
  const findCommand = createCommandFinder(commands)
  const missing = inputs.map((word, index) => {
    const command = findCommand(word)
    if (command) return command
    const detail = `\`missingCommands[${index}]\` ("${word}") is not one of the construct's commands. Use any of: ${commands.join(', ')}.`
    throw createValidationError('unknown-command', `/missingCommands/${index}`, detail)
  })
  return commands.filter((command) => missing.includes(command))
}

function overrideControl(sheet: Sheet, state: State, values: Override): State {
  const { wild = state.wild } = values
  const missing = values.missingCommands && readMissingCommands(values.missingCommands, sheet)
  if (!wild) {
    const { master = state.master } = values
    const missingCommands = missing ?? (state.wild ? [] : state.missingCommands)
    return { ...state, wild, master: master && normalizePersonName(master), missingCommands }
  }
  if (values.master)
    throw createContradictionError(
      'master',
      `("${values.master}") must be null while \`wild\` is true`,
    )
  if (missing && missing.length < sheet.commands.length) {
    throw createContradictionError(
      'missingCommands',
      `must list every command (${sheet.commands.join(', ')}) while \`wild\` is true`,
    )
  }
  return { ...state, wild, master: null, missingCommands: sheet.commands }
}

function overridePower(sheet: Sheet, state: State, values: Override): State {
  const { activeRemaining, restedSeconds } = values
  const requestedSeconds =
    activeRemaining === undefined ? undefined : readDuration(activeRemaining, '/activeRemaining')
  const remainingSeconds = requestedSeconds ?? state.activeRemaining.seconds
  const isDepleted = state.status === 'active' && remainingSeconds === 0
  const { status = isDepleted ? 'inactive' : state.status } = values

  if (status === 'inactive') {
    // Setting `activeRemaining` resets the rest, which would otherwise restore the previous value.
    const nextRestedSeconds =
      restedSeconds ?? (requestedSeconds === undefined ? state.restedSeconds : 0)
    const next = applyRest(sheet, state, remainingSeconds, nextRestedSeconds)
    if (requestedSeconds === undefined || requestedSeconds === next.activeRemaining.seconds)
      return next
    throw createContradictionError(
      'restedSeconds',
      `(${nextRestedSeconds}) grants ${next.activeRemaining.text}, more than \`activeRemaining\` (${requestedSeconds} seconds)`,
    )
  }
  if (restedSeconds)
    throw createContradictionError(
      'restedSeconds',
      `(${restedSeconds}) must be 0 unless \`status\` is "inactive"`,
    )
  if (status === 'destroyed') {
    if (requestedSeconds)
      throw createContradictionError(
        'activeRemaining',
        `(${requestedSeconds} seconds) must be 0 while \`status\` is "destroyed"`,
      )
    return setPower(state, status, 0)
  }
  if (requestedSeconds === 0)
    throw createContradictionError(
      'activeRemaining',
      'must be greater than 0 while `status` is "active"',
    )
  return setPower(state, status, remainingSeconds || sheet.activeDuration.seconds)
}

/** Returns the `status` and `hitPoints` that `values` imply: it is destroyed exactly at 0 hit points. */
function resolveHitPoints({ hitPoints: max }: Sheet, state: State, values: Override): Override {
  const { status, hitPoints } = values
  if (max === undefined) {
    if (hitPoints === undefined) return {}
    throw createContradictionError('hitPoints', `(${hitPoints}) requires \`design.hitPoints\``)
  }
  if (hitPoints === undefined) {
    const isDestroyed = (status ?? state.status) === 'destroyed'
    return { hitPoints: isDestroyed ? 0 : Math.max(1, state.hitPoints ?? max) }
  }
  assertAtMostMaximum(hitPoints, max)
  if (status && (status === 'destroyed') !== (hitPoints === 0))
    throw createContradictionError(
      'status',
      `("${status}") contradicts \`hitPoints\` (${hitPoints})`,
    )
  if (hitPoints === 0) return { hitPoints, status: 'destroyed' }
  return { hitPoints, status: status ?? (state.status === 'destroyed' ? 'inactive' : undefined) }
}

export function overrideState(sheet: Sheet, state: State, values: Override): State {
  const { fuelSeconds, effects } = values
  const { hitPoints, status = values.status } = resolveHitPoints(sheet, state, values)
  const controlled = overrideControl(
    sheet,
    normalizeEffects({
      ...state,
      fuelSeconds: fuelSeconds ?? state.fuelSeconds,
      ...(hitPoints !== undefined && { hitPoints }),
      ...(effects && { effects }),
    }),
    values,
  )
  const next = overridePower(sheet, controlled, { ...values, status })
  // A client may post a fetched state with one edit, so an unchanged `fuelSeconds` may be lowered.
  if ([undefined, state.fuelSeconds, next.fuelSeconds ?? 0].includes(fuelSeconds)) return next
  throw createContradictionError(
    'fuelSeconds',
    `(${fuelSeconds}) must not exceed \`activeRemaining\``,
  )
}
