import { buildField, formatLabel } from '../card.ts'
import type { ConstructData } from '../kind.ts'
import { normalizePersonName } from '../../common/names.ts'
import { buildAssumedSections } from '../prerequisites.ts'
import type { Roll, RollCard } from '../roll.ts'
import { formatSigned, prependArticle } from '../../common/format.ts'
import { attemptCrafting } from './attempt-crafting.ts'
import { AttemptOdds, computeOdds } from './attempt-odds.ts'
import { animatedObject } from './animated-object.ts'
import { AttemptInput } from './chance.ts'
import { readDesign, readSize } from './design.ts'
import { buildFailureFields, rollFailure } from './failure.ts'
import { overrideState } from './override.ts'
import { createInitialState } from './state.ts'
import { system, type Ruling } from './system.ts'
import type { Tables } from './tables.ts'
import { ATTEMPT_DIE, Attempt, classifyRoll, prepareAttempt } from './prepare-attempt.ts'

const DAMAGE_PATH = 'failure.damage'

function getAnimatorName({ animator }: AttemptInput): string | undefined {
  return animator?.name && normalizePersonName(animator.name)
}

function isLeftInanimate({ failure }: Attempt): boolean {
  return failure?.animated === false
}

function buildConstruct(
  input: AttemptInput,
  attempt: Attempt,
  tables: Tables,
  actor: string,
): ConstructData | undefined {
  const { sheet, failure } = attempt
  if (isLeftInanimate(attempt)) return undefined
  const controlOverrides =
    failure?.result === 'wild'
      ? { wild: true }
      : { master: getAnimatorName(input) ?? actor, missingCommands: failure?.missingCommands }
  const state = overrideState(sheet, createInitialState(sheet), controlOverrides)
  return { design: readDesign(input.design, tables), sheet, state }
}

function buildCard(attempt: Attempt): RollCard {
  const { outcome, failure, chance, modifiers, cost, time, assumedPrerequisites } = attempt
  return {
    title: `Animation: ${outcome}`,
    fields: [
      buildField('Outcome', formatLabel(outcome)),
      buildField('Chance', `${chance}%`, 'chance'),
      ...(failure ? buildFailureFields(failure, DAMAGE_PATH) : []),
      buildField('Cost', cost.text),
      buildField('Time', time.text, 'time.seconds'),
    ],
    sections: [
      {
        title: 'Chance',
        fields: modifiers.map((step) => buildField(step.label, formatSigned(step.value))),
      },
      ...buildAssumedSections(assumedPrerequisites),
    ],
  }
}

export const animationAttempt: Roll<Tables, Ruling, AttemptInput, Attempt> = {
  path: 'animations/attempts',
  id: 'animation-attempt',
  name: 'Animation attempt',
  description:
    'Rolls d100 to animate an object, and the failure dice if that fails. The success table is ' +
    "not in the rules that we have: send `baseChance`, or fill it in as a campaign's house rule.",
  system,
  schemas: { input: AttemptInput, result: Attempt },
  example: {
    design: animatedObject.example,
    animator: { name: 'Mira', level: 6, intellect: 17, spiritClass: true, castModifier: 5 },
    baseChance: 60,
  },
  performRoll(input, context, dice) {
    const prepared = prepareAttempt(input, context)
    const outcome = classifyRoll(dice.roll(ATTEMPT_DIE, 'animation'), prepared.chance)
    if (outcome === 'success') return { outcome, succeeded: true, ...prepared }
    const size = readSize(input.design, context.tables).row
    const failureInput = { size, commands: prepared.sheet.commands, damagePath: DAMAGE_PATH }
    return {
      outcome,
      succeeded: false,
      failure: rollFailure(failureInput, context, dice),
      ...prepared,
    }
  },
  formatSummary(input, { sheet, failure, chance }, actor) {
    const object = `${prependArticle(sheet.size)} object at ${chance}%`
    const outcomeClause = failure
      ? `failed to animate ${object}: ${failure.text}`
      : `animated ${object}`
    return `${getAnimatorName(input) ?? actor} ${outcomeClause}`
  },
  buildCard,
  isSheetUnused: isLeftInanimate,
  odds: { schema: AttemptOdds, calculate: computeOdds },
  crafting: attemptCrafting,
  creates: { kind: animatedObject, buildConstruct },
  getActorNamePath: () => ['animator', 'name'],
  oncePerDay: { getPersonName: getAnimatorName },
}
