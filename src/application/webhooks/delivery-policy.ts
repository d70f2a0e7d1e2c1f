/** Decides what follows an attempt: the next event, a retry, or disabling the webhook. */
import {
  NO_FAILURES,
  type DeliveryRecord,
  type FailureState,
  type WebhookTarget,
} from '../../model/webhook.ts'
import type { Attempt } from './send.ts'
import { targetsDiscord } from './urls.ts'

const INITIAL_BACKOFF_MS = 1000
export const MAX_DELAY_MS = 60 * 60 * 1000

const MAX_FAILING_DAYS = 3
const MAX_FAILING_MS = MAX_FAILING_DAYS * 24 * 60 * 60 * 1000
/** Two failures on either side of an idle week, or of a clock change, must not disable a webhook. */
const MIN_FAILURE_STREAK = 10

/** These reject the message itself, so a retry would get the same response. */
const REJECTION_STATUSES = new Set<number | null>([400, 406, 409, 413, 415, 422, 451])

type AttemptRecord = Omit<DeliveryRecord, 'seq'>

interface Evaluation {
  record: AttemptRecord
  failureState: FailureState
  /** The event was delivered or skipped. */
  isEventDone: boolean
  /** The time until the webhook's next request. */
  delayMs: number
}

function buildRecord(
  { at, succeeded, status, error }: Attempt,
  outcome: AttemptRecord['outcome'],
  explanation?: string,
): AttemptRecord {
  return { at, succeeded, status, error: explanation ? `${error} ${explanation}` : error, outcome }
}

/** Classifies an attempt by what its response says of the endpoint, whatever the message was. */
export function classifyAttempt(target: WebhookTarget, attempt: Attempt): AttemptRecord {
  const { succeeded, status } = attempt
  if (succeeded) return buildRecord(attempt, 'delivered')
  // Discord bans an address that keeps using a deleted webhook or an invalid token.
  const isGone = status === 410 || (targetsDiscord(target) && (status === 401 || status === 404))
  return isGone
    ? buildRecord(attempt, 'disabled', 'The webhook was disabled.')
    : buildRecord(attempt, 'failed')
}

function addFailure(previous: FailureState, at: string): FailureState & { failingSince: string } {
  const { failures, failureStreak, failingSince } = previous
  return {
    failures: failures + 1,
    failureStreak: failureStreak + 1,
    // `at` is the earlier one after the clock was set back.
    failingSince: failingSince !== null && failingSince < at ? failingSince : at,
  }
}

/** Evaluates an attempt to deliver an event. */
export function evaluateAttempt(
  webhook: WebhookTarget & FailureState,
  attempt: Attempt,
): Evaluation {
  const record = classifyAttempt(webhook, attempt)
  const delayMs = Math.min(attempt.requestedDelayMs, MAX_DELAY_MS)
  if (attempt.succeeded) return { record, failureState: NO_FAILURES, isEventDone: true, delayMs }

  const failureState = addFailure(webhook, attempt.at)
  const failure = { record, failureState, isEventDone: false, delayMs }
  if (record.outcome === 'disabled') return failure

  const failingMs = Date.parse(attempt.at) - Date.parse(failureState.failingSince)
  if (failingMs >= MAX_FAILING_MS && failureState.failureStreak >= MIN_FAILURE_STREAK) {
    const explanation = `The webhook was disabled after ${MAX_FAILING_DAYS} days without a success.`
    return { ...failure, record: buildRecord(attempt, 'disabled', explanation) }
  }
  if (REJECTION_STATUSES.has(attempt.status)) {
    return {
      record: buildRecord(attempt, 'skipped', 'The event was skipped.'),
      failureState: { ...failureState, failures: 0 },
      isEventDone: true,
      delayMs,
    }
  }
  const backoffMs = Math.min(INITIAL_BACKOFF_MS * 2 ** webhook.failures, MAX_DELAY_MS)
  return { ...failure, delayMs: Math.max(delayMs, backoffMs) }
}
