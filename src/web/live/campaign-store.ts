import { readBody, type Golemworks, type Schemas } from '../api/client.ts'
import { RequestError } from '../api/request-error.ts'
import { invalidateQueries } from '../api/use-query.ts'
import { isEqual } from '../json.ts'
import { Observable } from '../observable.ts'
import { guardMovingButtons } from '../ui/press-guard.ts'
import {
  applyEvents,
  loadConstructs,
  loadEvents,
  mayChangePlayers,
  type Constructs,
  type LoggedEvent,
} from './campaign-data.ts'

/** How long a write's response waits for the page to show its effect. */
const WRITE_SYNC_TIMEOUT_MS = 1500
/** A request that takes longer than this shows the page as reconnecting. */
const SLOW_REQUEST_MS = 4000
const MAX_EVENTS_PER_SYNC = 100
const RULE_EVENT_TYPE = /^(house-rules|campaign)\.|^event\.undone$/

export interface CampaignState {
  /** Undefined outside a campaign. */
  campaign?: Schemas['Campaign']
  constructs: Constructs
  /** The campaign's `lastSeq` that this state includes. */
  seq: number
  /** The `seq` of the last update that may have changed the house rules or the settings. */
  rulesSeq: number
  /** The signed-in player's name, once a GM may have changed it. */
  playerName?: string
  /** The events of the latest update, oldest first. */
  newEvents: LoggedEvent[]
  /** True if this tab had a write in flight when `newEvents` arrived. */
  isAfterOwnWrite: boolean
  isUnreachable: boolean
  /** Only the operator's token stays valid after the deletion of a campaign. */
  isDeleted?: boolean
}

/**
 * The campaign's current state. `sync` is the only source of data. A write, the stream and a timer
 * each only call it, so a failure of any one of them cannot leave the page out of date.
 */
export class CampaignStore {
  readonly state = new Observable<CampaignState>({
    constructs: new Map(),
    seq: 0,
    rulesSeq: 0,
    newEvents: [],
    isAfterOwnWrite: false,
    isUnreachable: false,
  })
  private source?: { api: Golemworks; campaignId: string; role: Schemas['Me']['role'] }
  private needsReload = true
  private writeCount = 0
  private runningSync: Promise<void> = Promise.resolve()
  private queuedSync?: Promise<void>

  /** Rejects if the campaign cannot be loaded. */
  async open(api: Golemworks, campaignId: string, role: Schemas['Me']['role']): Promise<void> {
    this.source = { api, campaignId, role }
    await this.loadChanges()
  }

  /** Resolves, and never rejects, after a load that started later than this call. */
  sync(): Promise<void> {
    this.queuedSync ??= this.runningSync.then(() => {
      this.queuedSync = undefined
      this.runningSync = this.loadChangesAndStatus()
      return this.runningSync
    })
    return this.queuedSync
  }

  /** For when a backup may have been restored, which rewrites the log. */
  reload(): Promise<void> {
    this.needsReload = true
    return this.sync()
  }

  /** Delays `write` until the state includes its effect. */
  async trackWrite(write: Promise<Response>): Promise<Response> {
    this.writeCount += 1
    try {
      const response = await write
      const timeout = new Promise((resolve) => setTimeout(resolve, WRITE_SYNC_TIMEOUT_MS))
      await Promise.race([this.sync(), timeout])
      return response
    } finally {
      this.writeCount -= 1
      invalidateQueries()
    }
  }

  private updateState(changes: Partial<CampaignState>): void {
    this.state.value = { ...this.state.value, ...changes }
  }

  private async loadChangesAndStatus(): Promise<void> {
    const timer = setTimeout(() => this.updateState({ isUnreachable: true }), SLOW_REQUEST_MS)
    try {
      await this.loadChanges()
      this.updateState({ isUnreachable: false })
    } catch (error) {
      this.needsReload = true
      const { status, code } = RequestError.from(error).problem
      this.updateState({ isUnreachable: status !== 401, isDeleted: code === 'not-found' })
    }
    clearTimeout(timer)
  }

  /** The campaign is read first, so that the data that follows includes its `lastSeq`. */
  private async loadChanges(): Promise<void> {
    if (!this.source) return
    const { api, campaignId: id, role } = this.source
    const previous = this.state.value
    const isReload = this.needsReload
    this.needsReload = false
    const campaign = await readBody(api.GET('/v1/campaigns/{id}', { params: { path: { id } } }))
    if (!isReload && isEqual(campaign, previous.campaign)) return

    const seq = campaign.lastSeq
    const eventCount = seq - previous.seq
    const isIncremental =
      role !== 'public' && !isReload && eventCount >= 0 && eventCount <= MAX_EVENTS_PER_SYNC
    const query = { after: previous.seq, limit: MAX_EVENTS_PER_SYNC }
    const page = isIncremental ? await loadEvents(api, id, query) : undefined
    const newEvents = page?.events.filter((event) => event.seq <= seq) ?? []
    const constructs =
      page?.nextCursor === null
        ? await applyEvents(api, id, previous.constructs, newEvents)
        : await loadConstructs(api, id)
    const mayHaveEvent = (isMatch: (event: LoggedEvent) => boolean): boolean =>
      isIncremental ? newEvents.some(isMatch) : eventCount !== 0
    const rulesSeq = mayHaveEvent(({ type }) => RULE_EVENT_TYPE.test(type))
      ? seq
      : previous.rulesSeq
    const playerName =
      role === 'player' && previous.campaign && mayHaveEvent(mayChangePlayers)
        ? (await readBody(api.GET('/v1/me'))).name
        : previous.playerName

    if (previous.campaign) guardMovingButtons()
    const isAfterOwnWrite = this.writeCount > 0
    this.updateState({
      campaign,
      constructs,
      seq,
      rulesSeq,
      playerName,
      newEvents,
      isAfterOwnWrite,
    })
    invalidateQueries()
  }
}
