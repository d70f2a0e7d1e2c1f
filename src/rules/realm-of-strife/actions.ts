import { Type } from 'typebox'
import { formatLabel } from '../card.ts'
import { createEffectActions } from '../effect-actions.ts'
import { createActionDefiner } from '../define-action.ts'
import type { ActionContext } from '../action-types.ts'
import { createConflictError, createInvalidFieldError } from '../../common/domain-error.ts'
import { defineErrorCode } from '../../common/error-codes.ts'
import { findName } from '../../common/names.ts'
import { defineStrictObject, defineInteger, defineText } from '../../common/schema.ts'
import { createDuration, HOUR, MAX_DURATION } from '../units/duration.ts'
import { formatCount } from '../../common/format.ts'
import { Command, createCommandFinder } from './commands.ts'
import { readComponentId } from './components.ts'
import { fuelCrafting } from './fuel-crafting.ts'
import { damageAction, repairAction } from './hit-point-actions.ts'
import { EFFECT_FIGURES, type AnimatedObject } from './schemas.ts'
import { assertNotDestroyed, destroyObject, setPower } from './state.ts'
import { system } from './system.ts'
import { CommandResult, FuelResult } from './action-results.ts'

type AnimatedObjectContext = ActionContext<AnimatedObject>

const defineAction = createActionDefiner<AnimatedObject>()

const DEVICE_REQUIRED = defineErrorCode('conflict', 'device-required')

const HasDevice = Type.Optional(
  Type.Boolean({ description: 'Whether the speaker has its control device. By default, yes.' }),
)

function assertHasCommand(
  { name, state }: AnimatedObjectContext,
  command: string,
  consequence: string,
): void {
  if (!state.missingCommands.includes(command)) return
  const cause = state.wild ? 'is wild' : `was animated without its ${command} command`
  const detail = `${name} ${cause}, so ${consequence}. The GM can override this by setting \`${state.wild ? 'wild' : 'missingCommands'}\`.`
  throw createConflictError('command-missing', detail)
}

function assertCanActivate(context: AnimatedObjectContext): void {
  assertHasCommand(context, 'activate', 'it cannot be restarted')
}

function assertHasDevice({ name, sheet }: AnimatedObjectContext, hasDevice = true): void {
  if (hasDevice || !sheet.controlDevice) return
  throw createConflictError(
    DEVICE_REQUIRED,
    `${name} answers only to its ${sheet.controlDevice}, but \`hasDevice\` is false.`,
  )
}

const activateAction = defineAction({
  type: 'activate',
  description: 'Powers it up, with the hours that it kept or that rest has granted.',
  input: defineStrictObject({ hasDevice: HasDevice }),
  example: {},
  apply(context, { hasDevice }) {
    const { name, sheet, state } = context
    assertNotDestroyed(context)
    if (state.status === 'active') {
      throw createConflictError(
        'already-active',
        `${name} is already active. Deactivate it to let it rest.`,
      )
    }
    assertCanActivate(context)
    assertHasDevice(context, hasDevice)
    const { seconds, text } = state.activeRemaining
    if (seconds === 0) {
      const remainingRest = createDuration(
        sheet.rests[0]!.rest.seconds - state.restedSeconds,
        HOUR,
      ).text
      throw createConflictError(
        'needs-rest',
        `${name} has no time left (\`activeRemaining\` is 0). Let it rest another ${remainingRest}, or fuel it.`,
      )
    }
    context.trace.citeRulings('rest')
    return {
      state: setPower(state, 'active', seconds),
      summary: `${name} powered up, with ${text} to run`,
    }
  },
})

const deactivateAction = defineAction({
  type: 'deactivate',
  description: 'Powers it down. It keeps the hours that it has left, and starts to rest.',
  input: defineStrictObject({ hasDevice: HasDevice }),
  example: {},
  apply(context, { hasDevice }) {
    const { name, state } = context
    assertNotDestroyed(context)
    if (state.status === 'inactive') {
      throw createConflictError(
        'already-inactive',
        `${name} is already inactive. Activate it first.`,
      )
    }
    const { seconds, text } = state.activeRemaining
    assertHasCommand(context, 'deactivate', `it stays active for another ${text}`)
    assertHasDevice(context, hasDevice)
    return {
      state: setPower(state, 'inactive', seconds),
      summary: `${name} powered down, with ${text} left`,
    }
  },
})

function readComponent(
  { name, sheet: { fuelComponent } }: AnimatedObjectContext,
  componentName: string | undefined,
): string | undefined {
  if (componentName === undefined) return fuelComponent
  const id = readComponentId(componentName, '/component')
  if (fuelComponent === undefined) return id
  if (findName(id, [fuelComponent])) return fuelComponent
  const detail = `\`component\` ("${componentName}") does not fuel ${name}, whose \`fuelComponent\` is "${fuelComponent}".`
  throw createInvalidFieldError('/component', detail)
}

const fuelAction = defineAction({
  type: 'fuel',
  description: 'Spends enchanting components for more hours. It does not activate the object.',
  input: defineStrictObject({
    components: defineInteger(
      1,
      100_000,
      'How many components to spend. Under the printed rules, each adds half an hour.',
    ),
    component: Type.Optional(
      defineText("Such as `Aether`. By default the design's `fuelComponent`."),
    ),
  }),
  result: FuelResult,
  example: { components: 6 },
  crafting: fuelCrafting,
  apply(context, { components, component: componentName }) {
    const { name, sheet, state: before } = context
    assertNotDestroyed(context)
    if (before.status === 'inactive') assertCanActivate(context)
    const component = readComponent(context, componentName)
    const gained = createDuration(components * sheet.fuelPerComponent.seconds, HOUR)
    const seconds = before.activeRemaining.seconds + gained.seconds
    if (seconds > MAX_DURATION) {
      throw createConflictError(
        'too-much-fuel',
        `\`components\` (${components}) would raise ${name}'s \`activeRemaining\` above the maximum of 100 years. Use fewer components.`,
      )
    }
    context.trace.citeRulings('fuel-rate')
    const fuelSeconds = (before.fuelSeconds ?? 0) + gained.seconds
    const state = setPower({ ...before, fuelSeconds }, before.status, seconds, before.restedSeconds)
    const componentSuffix = component ? ` of ${formatLabel(component)}` : ''
    return {
      state,
      summary: `${name} burned ${formatCount(components, 'component')}${componentSuffix} for ${gained.text} more: ${state.activeRemaining.text} left`,
      result: { gained, ...(component && { component }) },
    }
  },
})

function getIgnoreReason(
  { sheet, state, trace }: AnimatedObjectContext,
  matchedCommand: string | undefined,
  hasDevice: boolean,
): string | undefined {
  if (state.wild) {
    trace.citeRulings('wild')
    return 'it is wild'
  }
  if (matchedCommand === undefined) return 'it was never given that command'
  if (state.missingCommands.includes(matchedCommand)) return 'its animation left that command out'
  if (sheet.controlDevice && !hasDevice) return `it answers only to its ${sheet.controlDevice}`
  if (state.status === 'inactive' && matchedCommand !== 'activate') return 'it is powered down'
  return undefined
}

const commandAction = defineAction({
  type: 'command',
  isOpenToMaster: true,
  description:
    'Gives it a command, and reports whether it obeys. `activate` and `deactivate` take effect.',
  input: defineStrictObject({
    command: Command,
    hasDevice: HasDevice,
  }),
  result: CommandResult,
  example: { command: 'follow' },
  apply(context, { command: word, hasDevice = true }) {
    const { name, sheet, state } = context
    assertNotDestroyed(context)
    const matchedCommand = createCommandFinder(sheet.commands)(word)
    const reason = getIgnoreReason(context, matchedCommand, hasDevice)
    if (reason) {
      const summary = `${name} ignored "${word}": ${reason}`
      return { state, summary, result: { obeys: false, reason } }
    }
    const powerOutcome = [activateAction, deactivateAction]
      .find(({ type }) => type === matchedCommand)
      ?.apply(context, {})
    return {
      state,
      summary: `${name} obeyed "${matchedCommand}"`,
      ...powerOutcome,
      result: { obeys: true },
    }
  },
})

const destroyAction = defineAction({
  type: 'destroy',
  description: 'Records that it was broken beyond use.',
  input: defineStrictObject({}),
  example: {},
  apply(context) {
    assertNotDestroyed(context)
    return {
      state: destroyObject(context.state),
      summary: `${context.name} was destroyed`,
    }
  },
})

const effectActions = createEffectActions<AnimatedObject, keyof typeof EFFECT_FIGURES>({
  system,
  figures: EFFECT_FIGURES,
  exampleChanges: { resistance: 5 },
  assertAffectable: assertNotDestroyed,
})

export const actions = [
  activateAction,
  deactivateAction,
  fuelAction,
  commandAction,
  damageAction,
  repairAction,
  ...effectActions,
  destroyAction,
]
