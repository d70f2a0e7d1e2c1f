/** Rolls the stage of a project that has fallen due. */
import type { JsonObject } from '../../common/merge-patch.ts'
import type { Actor } from '../../model/actor.ts'
import { computeDailyKey } from '../../model/event.ts'
import type { Attempt, Project } from '../../model/project.ts'
import { getKind } from '../../rules/catalog.ts'
import type { Dice } from '../../rules/dice.ts'
import type { Roll } from '../../rules/roll.ts'
import { runAction } from '../actions/perform-action.ts'
import { addConstruct, describeCreation } from '../constructs/create.ts'
import type { RuinCheck } from '../constructs/ruin.ts'
import { chargeCrafter, refundCrafter } from '../crafters/payments.ts'
import { buildRollEvent } from '../rolls/events.ts'
import type { EventFields, UnitOfWork } from '../unit-of-work.ts'
import type { Work } from './work.ts'
import type { ProjectTargets } from './targets.ts'

export interface DueStage {
  unit: UnitOfWork
  worker: Actor
  project: Project
  attempt: Attempt
  work: Work
  dice: Dice
  targets: ProjectTargets
  ruinCheck: RuinCheck
}

export interface StageOutcome {
  event: EventFields
  fields: Partial<Project>
}

/** The events of a time in hiding stay secret after a reveal, but the project becomes visible. */
function isConcealed({ worker, work }: DueStage): boolean {
  return (
    worker.crafter!.hidden ||
    ('construct' in work && (work.construct.hidden || work.construct.masked))
  )
}

function finishAttempt(stage: DueStage, result: object, summary: string): Partial<Project> {
  const { unit, project, attempt, work } = stage
  const { crafting, context } = work
  chargeCrafter(unit, project.crafterId, crafting.getLoss?.(attempt.input, result, context))
  const failureStatus = project.attemptCount > project.maxRetries ? 'failed' : 'queued'
  return {
    attempt: null,
    outcome: isConcealed(stage) && (!project.secret || project.secretTo) ? null : summary,
    status: crafting.project.isSuccess(result) ? 'completed' : failureStatus,
  }
}

function rollNextStage(stage: DueStage, roll: Roll): StageOutcome {
  const { unit, worker, project, attempt, work, dice, ruinCheck } = stage
  const { input, stageTime: time } = attempt
  const { crafting, context } = work
  const outcome = crafting.project.rollStage?.(input, attempt.progress, context, dice) ?? {
    result: roll.performRoll(input, context, dice),
  }
  if ('progress' in outcome) {
    const progress: JsonObject = { ...outcome.progress }
    const remainingSeconds =
      crafting.project.getRemainingSeconds?.(input, progress, context) ?? outcome.seconds
    const summary = `${worker.name} is ${project.name}: ${outcome.summary}`
    return {
      event: { type: 'project.progressed', summary, dice: dice.rolled },
      fields: {
        attempt: {
          ...attempt,
          progress,
          stageTime: time + outcome.seconds,
          endTime: time + remainingSeconds,
        },
      },
    }
  }

  const { result } = outcome
  const data = roll.creates!.buildConstruct(input, result, context.tables, worker.name)
  let constructId = null
  if (data) {
    const state = getKind(project).advanceState(
      data.sheet,
      data.state,
      unit.campaign.gameTime - time,
    )
    const construct = addConstruct(
      unit,
      worker,
      project.labels!,
      { ...data, state },
      describeCreation(project.labels!),
    )
    ruinCheck.addTransition({ ...construct, state: data.state }, state)
    constructId = construct.id
  }
  const dailyKey = roll.oncePerDay ? computeDailyKey(roll.id, time, project.crafterId) : null
  const event = buildRollEvent(unit.campaign, worker, roll, input, result, context, dice)
  return {
    event: { ...event, dailyKey },
    fields: { ...finishAttempt(stage, result, event.summary), constructId },
  }
}

export function rollDueStage(stage: DueStage): StageOutcome {
  const { unit, worker, attempt, work, dice, targets, ruinCheck } = stage
  if ('roll' in work) return rollNextStage(stage, work.roll)

  const { action, construct } = work
  const time = attempt.stageTime
  // Other repairs may have left less to do than was paid for.
  const price = work.crafting.getPrice?.(attempt.input, work.context)
  const { fields, summary, result, ...performed } = runAction(
    unit,
    worker,
    construct,
    action,
    attempt.input,
    dice,
    { gameTime: time },
  )
  refundCrafter(unit, stage.project.crafterId, attempt.paid, price)
  targets.updateConstructAt(
    construct.id,
    time,
    fields,
    { summary, dice: performed.dice },
    ruinCheck,
  )
  return {
    event: { type: `action.${action.type}`, result },
    fields: finishAttempt(stage, result, summary),
  }
}
