/** Decides when a visible page calls `CampaignStore.sync`. */
import type { Golemworks } from '../api/client.ts'
import type { Observable } from '../observable.ts'
import type { CampaignStore } from './campaign-store.ts'
import { acquireStreamLease, releaseStreamLease } from './stream-lease.ts'

const TICK_MS = 1500
/** With a working stream, polling only detects that it has stalled. */
const TICKS_PER_STREAM_CHECK = 4

interface WatchOptions {
  api: Golemworks
  campaignId: string
  store: CampaignStore
  canStream: boolean
  isStreamStalled: Observable<boolean>
}

/** Returns the function that stops watching. */
export function watchCampaign(options: WatchOptions): () => void {
  const { api, campaignId, store, canStream, isStreamStalled } = options
  let stream: AbortController | undefined
  let tickCount = 0
  /** The last event that the stream delivered. */
  let streamedSeq = 0
  /**
   * The last event that the store had on the previous tick, which the stream must have delivered
   * by now.
   */
  let expectedSeq = 0
  let loadedSeq = 0

  function onStatus(status: string): void {
    if (status === 'reconnecting') void store.sync()
  }

  async function followStream(signal: AbortSignal): Promise<void> {
    for await (const { seq } of api.follow(campaignId, { after: streamedSeq, signal, onStatus })) {
      streamedSeq = seq
      if (seq > store.state.value.seq) void store.sync()
      if (seq >= expectedSeq) isStreamStalled.value = false
    }
  }

  /** The service ends the stream with an error if the token is revoked or a backup was restored. */
  function openStream(): void {
    stream?.abort()
    stream = new AbortController()
    const { signal } = stream
    followStream(signal).catch(() => {
      if (signal.aborted) return
      closeStream()
      void store.reload()
    })
  }

  function closeStream(): void {
    stream?.abort()
    stream = undefined
    isStreamStalled.value = false
    releaseStreamLease()
  }

  function checkStream(): void {
    if (!stream) {
      streamedSeq = expectedSeq = loadedSeq = store.state.value.seq
      openStream()
    } else if (streamedSeq < expectedSeq) {
      if (!isStreamStalled.value || tickCount % TICKS_PER_STREAM_CHECK === 0) openStream()
      isStreamStalled.value = true
    }
    expectedSeq = loadedSeq
  }

  function handleTick(): void {
    if (document.hidden) return
    tickCount += 1
    if (canStream && acquireStreamLease()) checkStream()
    else closeStream()
    const isStreamHealthy = stream && !isStreamStalled.value && !store.state.value.isUnreachable
    if (!isStreamHealthy || tickCount % TICKS_PER_STREAM_CHECK === 0) void store.sync()
  }

  function handleVisibilityChange(): void {
    if (document.hidden) closeStream()
    else void store.reload().then(handleTick)
  }

  const listeners = new AbortController()
  const { signal } = listeners
  document.addEventListener('visibilitychange', handleVisibilityChange, { signal })
  addEventListener('pagehide', closeStream, { signal })
  for (const type of ['online', 'offline'])
    addEventListener(type, () => void store.sync(), { signal })
  const unsubscribe = store.state.subscribe(() => {
    loadedSeq = store.state.value.newEvents.at(-1)?.seq ?? loadedSeq
  })
  const timer = setInterval(handleTick, TICK_MS)
  handleTick()

  return () => {
    listeners.abort()
    unsubscribe()
    clearInterval(timer)
    closeStream()
  }
}
