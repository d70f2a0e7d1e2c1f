/** The built-in error codes, by reason. The codes are public API: add to them, but rename none. */
const CODES_BY_REASON = {
  malformed: ['malformed-request'],
  unauthenticated: ['invalid-token', 'token-required'],
  forbidden: ['forbidden'],
  'not-found': ['not-found'],
  'method-not-allowed': ['method-not-allowed'],
  timeout: ['request-timeout'],
  'precondition-failed': ['stale-version'],
  'too-large': ['too-large'],
  'unsupported-media-type': ['unsupported-media-type'],
  throttled: ['rate-limited', 'too-many-streams'],
  'headers-too-large': ['headers-too-large'],
  internal: ['internal-error'],
  unavailable: ['campaign-busy', 'database-unavailable'],
  /** The input is the cause. */
  invalid: [
    'above-maximum',
    'ambiguous-player',
    'base-chance-needed',
    'carried-with-speed',
    'command-not-one-word',
    'contradictory-rules',
    'contradictory-state',
    'duplicate-command',
    'duration-too-long',
    'empty-range',
    'exposure-too-long',
    'fast-healing-too-high',
    'height-out-of-range',
    'hit-dice-out-of-range',
    'idempotency-key-reused',
    'impossible-roll',
    'instinct-needs-ward',
    'invalid-hit-dice',
    'invalid-import',
    'invalid-input',
    'name-clash',
    'no-such-disguise',
    'out-of-bounds',
    'prerequisite-not-met',
    'rank-cannot-animate',
    'rank-too-low',
    'repeated-attunement',
    'repeated-type',
    'repeated-weapon',
    'set-by-the-roll',
    'size-given-twice',
    'size-missing',
    'too-few-essences',
    'too-many-attunements',
    'too-many-dice',
    'triggerer-needs-investment',
    'unknown-command',
    'unknown-name',
    'unreadable-duration',
    'unreadable-length',
    'unreadable-weight',
    'weight-out-of-range',
    'wrong-parts',
  ],
  /** The current state of a construct or campaign is the cause. */
  conflict: [
    'already-active',
    'already-attempted-today',
    'already-inactive',
    'already-possessed',
    'campaign-archived',
    'campaign-full',
    'cannot-cast',
    'archived',
    'cannot-pay',
    'cannot-undo',
    'collapsed',
    'command-missing',
    'confirmation-required',
    'crafter-busy',
    'dead',
    'design-outdated',
    'destroyed',
    'does-not-dry',
    'dried-out',
    'external-id-taken',
    'hit-not-pending',
    'instant-golem',
    'last-gm-token',
    'group-rejected',
    'later-events',
    'list-full',
    'name-taken',
    'needs-repair',
    'not-archived',
    'nothing-due',
    'project-closed',
    'needs-rest',
    'no-fatigue',
    'no-such-injury',
    'no-vitals',
    'not-active',
    'not-attuned',
    'not-master',
    'not-possessed',
    'not-understood',
    'nothing-to-repair',
    'rank-not-higher',
    'repair-limit',
    'state-too-large',
    'stored',
    'too-much-fuel',
    'undamaged',
  ],
} as const

export type ErrorReason = keyof typeof CODES_BY_REASON

/**
 * The type of a return value of `defineErrorCode`. It is a placeholder literal, because a branded
 * `string` would let a comparison with a misspelled code compile.
 */
type DefinedErrorCode<Reason extends ErrorReason> = `<defined ${Reason} code>`

export type ErrorCode<Reason extends ErrorReason = ErrorReason> =
  (typeof CODES_BY_REASON)[Reason][number] | DefinedErrorCode<Reason>

const REASON_BY_CODE = new Map<string, string>(
  Object.entries(CODES_BY_REASON).flatMap(([reason, codes]) => codes.map((code) => [code, reason])),
)

/** Registers a code that a kind declares in its own directory. Call it at the module's top level. */
export function defineErrorCode<Reason extends 'invalid' | 'conflict'>(
  reason: Reason,
  code: string,
): DefinedErrorCode<Reason> {
  const registeredReason = REASON_BY_CODE.getOrInsert(code, reason)
  if (registeredReason !== reason) {
    throw new Error(`The error code ${code} has the reason ${registeredReason}, not ${reason}`)
  }
  return code as DefinedErrorCode<Reason>
}

/** Includes the kinds' own codes once the catalog is imported. */
export function listErrorCodes(): string[] {
  return [...REASON_BY_CODE.keys()]
}

export function getErrorReason(code: ErrorCode): ErrorReason {
  return REASON_BY_CODE.get(code) as ErrorReason
}
