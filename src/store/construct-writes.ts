/** The writes of the table `constructs`. */
import sql, { type Sql } from 'sql-template-tag'
import { computeNameKey } from '../common/names.ts'
import { computeIndexKey, normalizeName } from '../common/normalize.ts'
import { computeSortKey } from '../common/sort-key.ts'
import { isTimeDependent, type Construct } from '../model/construct.ts'
import type { Commit, ConstructStateUpdate } from '../model/snapshot.ts'
import { getKind } from '../rules/catalog.ts'
import { buildConflictUpdate, buildDelete, buildInsert, formatBytes, type Row } from './sql.ts'

type ConstructRow = Row<'Construct'>

const KEY_COLUMNS = ['campaignId', 'id'] as const
const STATE_COLUMNS = ['state', 'status', 'isTimeDependent', 'version', 'updatedAt'] as const
type KeyRow = Pick<ConstructRow, (typeof KEY_COLUMNS)[number]>
type StateRow = KeyRow & Pick<ConstructRow, (typeof STATE_COLUMNS)[number]>

const UPDATE_STATE = buildConflictUpdate<'Construct'>(KEY_COLUMNS, STATE_COLUMNS)
const UPDATE_ALL = buildConflictUpdate<'Construct'>(KEY_COLUMNS, [
  ...STATE_COLUMNS,
  'name',
  'searchName',
  'sortKey',
  'ownerId',
  'creatorId',
  'masterId',
  'hidden',
  'masked',
  'archived',
  'tags',
  'searchTags',
  'design',
  'sheet',
  'notes',
  'gmNotes',
  'externalId',
  'imageUrl',
  'location',
  'searchLocation',
  'searchTypes',
  'searchMaterials',
  'metadata',
])

function buildConstructRow(campaignId: string, construct: Construct): Row<'Construct'> {
  const composition = getKind(construct).getComposition?.(construct.sheet)
  return {
    campaignId,
    id: construct.id,
    kind: construct.kind,
    name: construct.name,
    searchName: normalizeName(construct.name),
    sortKey: formatBytes(computeSortKey(construct.name)),
    status: construct.state.status,
    isTimeDependent: isTimeDependent(construct),
    ownerId: construct.ownerId,
    creatorId: construct.creatorId,
    masterId: construct.masterId,
    hidden: construct.hidden,
    masked: construct.masked,
    archived: construct.archived,
    tags: construct.tags,
    searchTags: construct.tags.map(computeIndexKey),
    version: construct.version,
    createdAt: construct.createdAt,
    updatedAt: construct.updatedAt,
    state: construct.state,
    design: construct.design,
    sheet: construct.sheet,
    notes: construct.notes,
    gmNotes: construct.gmNotes,
    externalId: construct.externalId,
    imageUrl: construct.imageUrl,
    location: construct.location,
    searchLocation: construct.location && normalizeName(construct.location),
    searchTypes: composition?.types.map(computeNameKey) ?? [],
    searchMaterials: composition?.materials.map(computeNameKey) ?? [],
    metadata: construct.metadata,
  }
}

function buildStateRow(campaignId: string, update: ConstructStateUpdate): StateRow {
  const { id, state, version, updatedAt } = update
  return {
    campaignId,
    id,
    state,
    status: state.status,
    isTimeDependent: update.isTimeDependent,
    version,
    updatedAt,
  }
}

export function buildConstructUpsert(campaignId: string, constructs: Construct[]): Sql {
  const rows = constructs.map((construct) => buildConstructRow(campaignId, construct))
  return sql`${buildInsert('constructs', rows)} ${UPDATE_ALL}`
}

/** A statement may write a row only once, so each construct's writes are reduced to one. */
function coalesceWrites({ campaign, writes }: Commit): {
  saved: ConstructRow[]
  updated: StateRow[]
  deleted: KeyRow[]
} {
  const saved = new Map<string, ConstructRow>()
  const updated = new Map<string, StateRow>()
  const deleted = new Map<string, KeyRow>()
  for (const write of writes) {
    if (write.type === 'save-construct') {
      const { id } = write.construct
      saved.set(id, buildConstructRow(campaign.id, write.construct))
      updated.delete(id)
      deleted.delete(id)
    } else if (write.type === 'save-construct-state') {
      const row = buildStateRow(campaign.id, write.update)
      const savedRow = saved.get(row.id)
      if (savedRow) Object.assign(savedRow, row)
      else updated.set(row.id, row)
    } else if (write.type === 'delete-construct') {
      saved.delete(write.id)
      updated.delete(write.id)
      deleted.set(write.id, { campaignId: campaign.id, id: write.id })
    }
  }
  return {
    saved: [...saved.values()],
    updated: [...updated.values()],
    deleted: [...deleted.values()],
  }
}

/**
 * A state update is an upsert that always conflicts, so its placeholders are never stored. An upsert
 * always uses the primary key, whereas the cached plan of an UPDATE with a join can scan the table.
 */
function buildStateUpdate(rows: StateRow[], condition: Sql): Sql {
  return sql`INSERT INTO public.constructs (
      "campaignId", id, state, status, "isTimeDependent", version, "updatedAt",
      kind, name, "searchName", hidden, tags, "searchTags", "createdAt", design, sheet
    )
    SELECT *, '', '', '', true, '{}', '{}', 'epoch', '{}', '{}' FROM json_to_recordset(${JSON.stringify(rows)}::json) AS updated(
      "campaignId" uuid, id uuid, state json, status text, "isTimeDependent" bool, version int, "updatedAt" timestamp
    )
    WHERE ${condition} ${UPDATE_STATE}`
}

/** Returns the statements for the construct writes of `commits`, for rows that meet `condition`. */
export function buildConstructWrites(commits: Commit[], condition: Sql): Sql[] {
  const coalesced = commits.map(coalesceWrites)
  const saved = coalesced.flatMap((rows) => rows.saved)
  const updated = coalesced.flatMap((rows) => rows.updated)
  const deleted = coalesced.flatMap((rows) => rows.deleted)
  return [
    saved.length > 0 && sql`${buildInsert('constructs', saved, condition)} ${UPDATE_ALL}`,
    updated.length > 0 && buildStateUpdate(updated, condition),
    deleted.length > 0 && buildDelete('constructs', deleted, condition),
  ].flatMap((statement) => statement || [])
}
