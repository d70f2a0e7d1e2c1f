import { Type, type Static } from 'typebox'
import { Id, Timestamp, Counter } from '../common/scalars.ts'
import {
  defineEnum,
  defineInteger,
  defineNullable,
  defineStrictObject,
  describeSchema,
  setSchemaTitle,
  defineOpenObject,
} from '../common/schema.ts'
import { GivenRolls } from '../rules/dice.ts'
import { Duration } from '../rules/units/duration.ts'
import type { Labels } from './labels.ts'

export const MAX_OPEN_PROJECTS = 5000

export const OPEN_STATUSES = ['queued', 'in-progress', 'paused', 'blocked'] as const
export const ProjectStatus = setSchemaTitle(
  'ProjectStatus',
  defineEnum([...OPEN_STATUSES, 'completed', 'failed', 'cancelled']),
)
export type ProjectStatus = Static<typeof ProjectStatus>

export const MaxRetries = defineInteger(
  0,
  100,
  'How often to try again after a failure, paying again. The default is 0.',
)

const AnyObject = defineOpenObject()
const Seconds = defineInteger(0, Number.MAX_SAFE_INTEGER)

/** The paid attempt that is under way or paused. */
const Attempt = defineStrictObject({
  /** The request with the crafter's figures, as they were when it paid. */
  input: AnyObject,
  paid: Type.Record(Type.String(), Type.Number({ minimum: 0 })),
  progress: Type.Optional(AnyObject),
  totalSeconds: Seconds,
  /** The times of its next dice and of its end: game times while in progress, and otherwise durations. */
  stageTime: Seconds,
  endTime: Seconds,
})
export type Attempt = Static<typeof Attempt>

const SHARED_FIELDS = {
  id: Id,
  crafterId: Id,
  name: Type.String({ description: 'What the work is, such as `making Ash`.' }),
  kind: Type.String({ description: 'The kind of the construct.' }),
  request: describeSchema(AnyObject, "The roll's fields, or the action, as they were sent."),
  constructId: defineNullable(Id, 'The construct that it works on, or that it has made.'),
  status: ProjectStatus,
  reason: defineNullable(Type.String(), 'Why it is blocked, or why it failed with no roll.'),
  outcome: defineNullable(
    Type.String(),
    'The summary of its last finished attempt. Null if its crafter or construct was concealed at that time, unless only a GM sees the project.',
  ),
  attemptCount: defineInteger(0, 1000, 'How many attempts have been paid for.'),
  maxRetries: MaxRetries,
  secret: Type.Boolean({ description: 'Only the GM sees it, and the player who ordered it.' }),
  version: Counter,
  createdAt: Timestamp,
  updatedAt: Timestamp,
}

export const Project = defineStrictObject({
  ...SHARED_FIELDS,
  /** Set if it makes a construct. Otherwise `request` is an action. */
  labels: defineNullable(Type.Unsafe<Labels>(AnyObject)),
  secretTo: defineNullable(Id),
  /** The GM's dice that are still unused. */
  rolls: Type.Required(Type.Object({ GivenRolls })).properties.GivenRolls,
  attempt: defineNullable(Attempt),
})
export type Project = Static<typeof Project>

export const ProjectView = setSchemaTitle(
  'Project',
  defineStrictObject({
    ...SHARED_FIELDS,
    crafter: defineNullable(Type.String(), "The crafter's name; null if it was deleted."),
    dueGameTime: defineNullable(Duration, 'The game time at which it ends, if it is in progress.'),
    duration: defineNullable(Duration, 'All the work of an attempt that has started.'),
    remaining: defineNullable(Duration, 'The work that is left of an attempt that has started.'),
    rolls: Type.Optional(
      Type.Array(Type.Unknown(), { description: 'GM only. The given dice that are still unused.' }),
    ),
  }),
)
export type ProjectView = Static<typeof ProjectView>

/** The `result` of a change to a project. Null `status` means that an undo removed it. */
export interface ProjectChangeResult {
  crafterId: string
  status: ProjectStatus | null
}

export function isOpen({ status }: Pick<Project, 'status'>): boolean {
  return OPEN_STATUSES.some((openStatus) => openStatus === status)
}
