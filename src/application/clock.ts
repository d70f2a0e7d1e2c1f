import { createConflictError, createInvalidFieldError } from '../common/domain-error.ts'
import type { Campaign } from '../model/campaign.ts'
import type { Construct } from '../model/construct.ts'
import { getCrafterSystem } from '../model/crafter.ts'
import type { Event } from '../model/event-schemas.ts'
import { serializeEvent } from '../model/event-visibility.ts'
import { getRulebook } from '../model/rulebooks.ts'
import { listAppendedEvents } from '../model/snapshot.ts'
import { GM } from '../model/visibility.ts'
import { getKind, SYSTEMS } from '../rules/catalog.ts'
import type { GivenRolls } from '../rules/dice.ts'
import {
  createDuration,
  readDuration,
  type Duration,
  type DurationInput,
} from '../rules/units/duration.ts'
import type { Store } from '../store/store.ts'
import { TARGETS_CAMPAIGN } from './campaigns/campaigns.ts'
import type { Command } from './command.ts'
import { RuinCheck } from './constructs/ruin.ts'
import { formatAdvanceSummary } from './constructs/summaries.ts'
import { loadProjectScheduler, type ProjectScheduler } from './projects/scheduler.ts'
import { listDueItems } from './schedule.ts'
import { createGivenDice } from './secure-dice.ts'
import type { UnitOfWork } from './unit-of-work.ts'

const MAX_LISTED_CONSTRUCTS = 100
const MAX_LISTED_EVENTS = 100

type ConstructHeader = Pick<Construct, 'id' | 'name' | 'version' | 'state'>

interface AdvancedConstruct {
  header: ConstructHeader
  hasNewStatus: boolean
}

export interface ClockResult {
  seq: number
  by: Duration
  gameTime: Duration
  changed: number
  statusChanged: number
  constructs: ConstructHeader[]
  lastSeq?: number
  events?: Event[]
  unusedRolls?: number[]
}

/** Returns an empty list if `seconds` does not change the construct. */
function advanceConstruct(
  unit: UnitOfWork,
  construct: Construct,
  seconds: number,
  ruinCheck: RuinCheck,
  { targets }: ProjectScheduler,
): AdvancedConstruct[] {
  const state = getKind(construct).advanceState(construct.sheet, construct.state, seconds)
  if (state === construct.state) return []
  const summary = formatAdvanceSummary(construct, state)
  const updated = unit.updateConstruct(construct, { state }, { summary })
  targets.setRecorded(updated)
  const { id, name, version } = updated
  const hasNewStatus = state.status !== construct.state.status
  ruinCheck.addTransition(construct, state)
  return [{ header: { id, name, version, state }, hasNewStatus }]
}

function indexDurationUnits(campaign: Campaign): Map<string, number> {
  return new Map(
    SYSTEMS.flatMap((system) =>
      Object.entries(system.getDurationUnits?.(getRulebook(system, campaign).tables) ?? {}),
    ),
  )
}

export interface ClockStep {
  by?: DurationInput
  until?: 'next'
  rolls?: GivenRolls
  confirm?: boolean
}

async function readStepSeconds(
  { by, until }: ClockStep,
  { campaign }: UnitOfWork,
  scheduler: ProjectScheduler,
  store: Store,
): Promise<number> {
  if ((by === undefined) === (until === undefined))
    throw createInvalidFieldError('/by', 'Send exactly one of `by` and `until`.')
  if (by !== undefined) return readDuration(by, '/by', indexDurationUnits(campaign))
  const [next] = await listDueItems(store, campaign, GM, scheduler.listInProgress())
  if (!next)
    throw createConflictError('nothing-due', 'Nothing is due. Send `by` instead of `until`.')
  return next.seconds
}

function advanceCrafters(unit: UnitOfWork, seconds: number): void {
  for (const crafter of unit.campaign.crafters.values()) {
    const system = getCrafterSystem(crafter)
    const { tables } = getRulebook(system, unit.campaign)
    const state = system.crafters.advanceState?.(crafter.figures, crafter.state, seconds, tables)
    if (state && state !== crafter.state) unit.saveCrafter(crafter.id, { state })
  }
}

/** The step's own event comes first. Each project's event follows as its child, at the game time when it fell due. */
export const advanceClock: Command<ClockStep, ClockResult> = {
  ...TARGETS_CAMPAIGN,
  async executeExclusively(unit, _actor, step, store) {
    const scheduler = await loadProjectScheduler(unit, store)
    scheduler.startWork()
    const seconds = await readStepSeconds(step, unit, scheduler, store)
    const ruinCheck = new RuinCheck()
    const assertConfirmed = (hint: string): void => {
      if (!step.confirm) ruinCheck.assertNoneRuined('This step', hint)
    }
    const advanced: AdvancedConstruct[] = []
    for await (const constructs of store.constructs.iterate(unit.campaign.id, {
      isTimeDependent: true,
    })) {
      advanced.push(
        ...constructs.flatMap((construct) =>
          advanceConstruct(unit, construct, seconds, ruinCheck, scheduler),
        ),
      )
    }
    assertConfirmed('Maintain them first')
    advanceCrafters(unit, seconds)

    const by = createDuration(seconds)
    unit.updateCampaign({ gameTime: unit.campaign.gameTime + seconds })
    const { seq, gameTime } = unit.appendEvent({
      type: 'clock.advanced',
      summary: `The clock advanced ${by.text}`,
      result: { by },
    })
    const rolls = [...(step.rolls ?? [])]
    scheduler.completeWork(seq, rolls, ruinCheck)
    assertConfirmed('Stop the clock when their projects end and maintain them')

    const withNewStatus = advanced.filter(({ hasNewStatus }) => hasNewStatus)
    const listed = [...withNewStatus, ...advanced.filter(({ hasNewStatus }) => !hasNewStatus)]
    const children = listAppendedEvents(unit.writes).filter(({ parentSeq }) => parentSeq)
    return {
      seq,
      by,
      gameTime: createDuration(gameTime),
      changed: advanced.length,
      statusChanged: withNewStatus.length,
      constructs: listed.slice(0, MAX_LISTED_CONSTRUCTS).map(({ header }) => header),
      ...(children.length > 0 && {
        lastSeq: unit.campaign.lastSeq,
        events: children
          .slice(0, MAX_LISTED_EVENTS)
          .map((event) => serializeEvent(event, GM, unit.campaign.players)!),
      }),
      unusedRolls: createGivenDice(rolls).unused,
    }
  },
}
