import { DomainError } from '../../common/domain-error.ts'
import type { ErrorCode } from '../../common/error-codes.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { LoggedEvent } from '../../model/event.ts'
import { isOpen, type Project } from '../../model/project.ts'
import type { GivenRolls } from '../../rules/dice.ts'
import { createDuration } from '../../rules/units/duration.ts'
import type { Store } from '../../store/store.ts'
import type { RuinCheck } from '../constructs/ruin.ts'
import { assertAffordable, chargeCrafter, refundCrafter } from '../crafters/payments.ts'
import { createGivenDice } from '../secure-dice.ts'
import type { EventFields, UnitOfWork } from '../unit-of-work.ts'
import { rollDueStage, type StageOutcome } from './stages.ts'
import { getWork, planAttempt, type Work } from './work.ts'
import { ProjectTargets } from './targets.ts'

/** The GM can correct these, so they reject the clock step and do not fail the project. */
const STEP_ERROR_CODES: ErrorCode[] = ['impossible-roll', 'campaign-full']

/** The order was checked against its sender's rights, so the work itself needs none. */
export function buildWorker({ crafters }: Campaign, { crafterId }: Project): Actor {
  const crafter = crafters.get(crafterId)!
  return { tokenId: null, name: crafter.name, role: 'gm', crafter }
}

/** Runs the crafters' queues of open projects. Each of its events concerns one project. */
export class ProjectScheduler {
  readonly targets: ProjectTargets
  private readonly unit: UnitOfWork
  /** The open projects of each crafter, oldest first. */
  private readonly queues: Map<string, Project[]>

  constructor(unit: UnitOfWork, projects: Project[], targets: ProjectTargets) {
    this.unit = unit
    this.queues = Map.groupBy(projects, ({ crafterId }) => crafterId)
    this.targets = targets
  }

  listInProgress(): Project[] {
    return [...this.queues.values()].flatMap(
      (queue) => queue.find(({ status }) => status === 'in-progress') ?? [],
    )
  }

  /** Returns the project that the crafter would start now. A blocked project delays the later ones. */
  findNextProject(crafterId: string): Project | undefined {
    const queue = this.queues.get(crafterId) ?? []
    if (queue.some(({ status }) => status === 'in-progress')) return undefined
    return queue.find(({ status }) => status !== 'paused')
  }

  /** Logs `next` as one event. `previous` is undefined for a new project. */
  recordProject(previous: Project | undefined, next: Project, event: EventFields): LoggedEvent {
    const { unit, queues } = this
    const saved = unit.saveProject(previous, next)
    const queue = queues.getOrInsert(next.crafterId, [])
    const index = previous ? queue.findIndex(({ id }) => id === next.id) : queue.length
    queue.splice(index, 1, ...(isOpen(saved) ? [saved] : []))
    if (event.type.startsWith('project.')) this.targets.mentionConstruct(next.constructId)
    return unit.appendEvent({ ...event, secret: next.secret, secretTo: next.secretTo })
  }

  /** Pays for an attempt, or resumes one. Returns the project as it then is, and a sentence for the history. */
  startProject(project: Project, time: number): [Project, string] {
    const worker = buildWorker(this.unit.campaign, project)
    let { attempt, attemptCount } = project
    try {
      if (!attempt) {
        const { input, price, stageSeconds, totalSeconds } = planAttempt(
          this.getWorkAt(project, time),
          project.request,
        )
        assertAffordable(worker.crafter!, price)
        chargeCrafter(this.unit, project.crafterId, price)
        attempt = {
          input,
          paid: price,
          totalSeconds,
          stageTime: stageSeconds,
          endTime: totalSeconds,
        }
        attemptCount++
      }
    } catch (error) {
      if (!(error instanceof DomainError)) throw error
      const summary = `${worker.name} cannot start ${project.name}: ${error.message.replace(/\.$/, '')}`
      const status = error.code === 'cannot-pay' ? 'blocked' : 'failed'
      return [{ ...project, status, reason: error.message }, summary]
    }
    const verb = project.attempt
      ? 'resumed'
      : attemptCount > 1
        ? `started attempt ${attemptCount} at`
        : 'started'
    const summary = `${worker.name} ${verb} ${project.name}, which is due in ${createDuration(attempt.endTime).text}`
    attempt = { ...attempt, stageTime: time + attempt.stageTime, endTime: time + attempt.endTime }
    return [{ ...project, status: 'in-progress', reason: null, attempt, attemptCount }, summary]
  }

  /** Starts the next project of each idle crafter. */
  startWork(parentSeq?: number): void {
    for (const crafterId of this.queues.keys())
      this.startNextProject(crafterId, this.unit.campaign.gameTime, parentSeq)
  }

  /** Rolls every stage that is due by the campaign's game time, in order. It removes the dice that it uses from `rolls`. */
  completeWork(parentSeq: number, rolls: GivenRolls, ruinCheck: RuinCheck): void {
    for (let project = this.findDueProject(); project; project = this.findDueProject()) {
      const gameTime = project.attempt!.stageTime
      const { event, fields } = this.rollStage(project, rolls, ruinCheck)
      this.recordProject(project, { ...project, ...fields }, { ...event, parentSeq, gameTime })
      this.startNextProject(project.crafterId, gameTime, parentSeq)
    }
  }

  getWorkAt(
    project: Project,
    gameTime: number,
    worker = buildWorker(this.unit.campaign, project),
  ): Work {
    const construct = this.targets.findConstructAt(project.constructId, gameTime)
    return getWork({ ...this.unit.campaign, gameTime }, worker, project, construct)
  }

  private findDueProject(): Project | undefined {
    let earliest: Project | undefined
    for (const project of this.listInProgress()) {
      const timeDifference = (earliest?.attempt!.stageTime ?? Infinity) - project.attempt!.stageTime
      if (timeDifference > 0 || (timeDifference === 0 && project.id < earliest!.id))
        earliest = project
    }
    return earliest && earliest.attempt!.stageTime <= this.unit.campaign.gameTime
      ? earliest
      : undefined
  }

  private startNextProject(crafterId: string, gameTime: number, parentSeq?: number): void {
    for (
      let project = this.findNextProject(crafterId);
      project;
      project = this.findNextProject(crafterId)
    ) {
      const [next, summary] = this.startProject(project, gameTime)
      if (next.status === project.status && next.reason === project.reason) return
      this.recordProject(project, next, { type: 'project.updated', summary, parentSeq, gameTime })
    }
  }

  private rollStage(project: Project, stepRolls: GivenRolls, ruinCheck: RuinCheck): StageOutcome {
    const { unit, targets } = this
    const worker = buildWorker(this.unit.campaign, project)
    const attempt = project.attempt!
    const dice = createGivenDice([...project.rolls, ...stepRolls])
    try {
      const work = this.getWorkAt(project, attempt.stageTime)
      const { event, fields } = rollDueStage({
        unit,
        worker,
        project,
        attempt,
        work,
        dice,
        targets,
        ruinCheck,
      })
      stepRolls.splice(0, dice.rolled.length - project.rolls.length)
      return { event, fields: { ...fields, rolls: project.rolls.slice(dice.rolled.length) } }
    } catch (error) {
      if (!(error instanceof DomainError)) throw error
      if (STEP_ERROR_CODES.includes(error.code)) {
        error.message = `${worker.name} is ${project.name}. ${error.message}`
        throw error
      }
      if (project.constructId) refundCrafter(unit, project.crafterId, attempt.paid)
      const summary = `${worker.name} could not finish ${project.name}: ${error.message.replace(/\.$/, '')}`
      return {
        event: { type: 'project.updated', summary },
        fields: { status: 'failed', reason: error.message, attempt: null },
      }
    }
  }
}

/** Loads the open projects of one crafter, or of all. `constructId` is that of a project about to be created. */
export async function loadProjectScheduler(
  unit: UnitOfWork,
  store: Store,
  crafterId?: string,
  constructId?: string,
): Promise<ProjectScheduler> {
  const { id, crafters } = unit.campaign
  const projects = crafters.size > 0 ? await store.projects.listOpen(id, crafterId) : []
  const constructIds = new Set(
    [constructId, ...projects.map((project) => project.constructId)].flatMap((each) => each ?? []),
  )
  const constructs =
    constructIds.size > 0 ? (await store.constructs.findByIds(id, [...constructIds])).values() : []
  return new ProjectScheduler(unit, projects, new ProjectTargets(unit, constructs))
}
