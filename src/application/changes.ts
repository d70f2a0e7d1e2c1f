/** Builds the record of what one event did to one entity. */
import { isDeepStrictEqual } from 'node:util'
import { listChangedPointers } from '../common/json-diff.ts'
import type { CampaignFields } from '../model/campaign.ts'
import type { Construct } from '../model/construct.ts'
import type { Crafter, CrafterOperation } from '../model/crafter.ts'
import { type Change, type EntityType, CAMPAIGN_ENTITY_ID } from '../model/event.ts'
import type { Project, ProjectChangeResult } from '../model/project.ts'

/** Listed in a crafter's change if one of its projects changes, so that they are undone in order. */
export const QUEUE_FIELD = 'projects'

export type ChangeDescription = Partial<Pick<Change, 'summary' | 'dice' | 'result'>>

export interface CrafterEdit {
  /** Undefined if the event creates or restores the crafter. */
  previous?: Crafter
  summary?: string
  operation?: Omit<CrafterOperation, 'state'>
  /** Logged as changed in any case. */
  listedFields?: string[]
  /** For a crafter that is restored: whether its history is hidden. */
  wasHidden?: boolean
  hidesHistory?: boolean
}

export function listChangedFields<Entity extends object>(
  entity: Entity,
  fields: Partial<Entity>,
  listedFields: string[] = [],
): (keyof Entity & string)[] {
  const changedFields: (keyof Entity & string)[] = []
  for (const field in fields) {
    if (listedFields.includes(field) || !isDeepStrictEqual(fields[field], entity[field]))
      changedFields.push(field)
  }
  return changedFields
}

export function pickFields<Entity>(entity: Entity, fields: (keyof Entity)[]): object {
  return Object.fromEntries(fields.map((field) => [field, entity[field]]))
}

/** For an entity that has no version or state. */
export function buildChange<Entity>(
  entityType: EntityType,
  entityId: string,
  name: string,
  previous: Entity,
  changedFields: (keyof Entity & string)[],
): Change {
  const before = pickFields(previous, changedFields)
  return {
    entityType,
    entityId,
    name,
    version: null,
    state: null,
    hidden: false,
    wasHidden: false,
    masked: false,
    before,
    changedFields,
    summary: '',
    dice: [],
    result: null,
  }
}

export function buildConstructChange(
  { id, name, version, state, hidden, masked, kind, ownerId, tags }: Construct,
  difference: Pick<Change, 'before' | 'changedFields'> & Partial<Change>,
  { summary = '', dice = [], result = null }: ChangeDescription,
): Change {
  return {
    entityType: 'construct',
    entityId: id,
    name,
    version,
    state,
    labels: { kind, ownerId, tags },
    hidden,
    wasHidden: hidden,
    masked,
    summary,
    dice,
    result,
    ...difference,
  }
}

/** Lists each changed cell of the house rules, so that an undo restores only those. */
export function buildCampaignChange(
  previous: CampaignFields,
  next: CampaignFields,
  fields: (keyof CampaignFields)[],
): Change {
  const changedFields = fields.flatMap((field) =>
    field === 'houseRules'
      ? listChangedPointers(JSON.parse(previous[field]), JSON.parse(next[field]), field)
      : field,
  )
  return {
    ...buildChange('campaign', CAMPAIGN_ENTITY_ID, next.name, previous, fields),
    changedFields,
  }
}

/** One of `previous` and `next` may be absent, for a creation or a removal. */
function buildVersionedChange<Entity extends Crafter | Project>(
  entityType: EntityType,
  previous: Entity | undefined,
  next: Entity | undefined,
  listedFields: string[] = [],
): Change {
  const { id, name, version } = (next ?? previous)!
  const change = {
    ...buildChange(entityType, id, name, {}, []),
    version: next ? version : version + 1,
  }
  if (!previous || !next) return { ...change, before: previous ?? null }
  const fields = listChangedFields(previous, next, listedFields)
  const changedFields = new Set([...fields, ...listedFields]).difference(
    new Set(['version', 'updatedAt']),
  )
  return { ...change, before: pickFields(previous, fields), changedFields: [...changedFields] }
}

export function buildCrafterChange(edit: CrafterEdit, crafter: Crafter | undefined): Change {
  const { previous, summary = '', operation, hidesHistory = false } = edit
  const result: CrafterOperation = { state: crafter?.state ?? null, ...operation }
  return {
    ...buildVersionedChange('crafter', previous, crafter, edit.listedFields),
    hidden: (crafter ?? previous)!.hidden || hidesHistory,
    wasHidden: previous?.hidden ?? edit.wasHidden ?? crafter!.hidden,
    summary,
    result,
  }
}

export function buildProjectChange(
  previous: Project | undefined,
  project: Project | null,
  hidden: boolean,
): Change {
  const result: ProjectChangeResult = {
    crafterId: (project ?? previous)!.crafterId,
    status: project?.status ?? null,
  }
  return {
    ...buildVersionedChange('project', previous, project ?? undefined),
    hidden,
    wasHidden: hidden,
    result,
  }
}
