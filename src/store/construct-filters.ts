/** The WHERE and ORDER BY clauses of a list of constructs. */
import sql, { join, raw, type Sql } from 'sql-template-tag'
import { computeNameKey } from '../common/names.ts'
import { computeIndexKey, normalizeName } from '../common/normalize.ts'
import { computeSortKey } from '../common/sort-key.ts'
import { DEFAULT_SORT, type ListPosition, type Sort } from '../model/construct-order.ts'
import { formatBytes } from './sql.ts'

/** A construct must match each list that is given, by any one of its values. */
export interface ConstructFilter {
  kinds?: string[]
  statuses?: string[]
  /** The ids of players and of those that were merged into them. */
  ownerIds?: string[]
  tags?: string[]
  types?: string[]
  materials?: string[]
  externalIds?: string[]
  locations?: string[]
  /** Part of a name. */
  search?: string
  /** If false, no hidden construct matches, nor a masked one by a field that its mask withholds. */
  includesSecrets: boolean
  isArchived: boolean
}

export interface ConstructRange extends ConstructFilter {
  sort?: Sort
  after?: ListPosition
  limit: number
}

/** Unlike a subquery, it lets the planner estimate the matches, and so choose the index of the order. */
function bindArray(values: string[]): Sql {
  const elements = values.map((value) => `"${value.replace(/["\\]/g, '\\$&')}"`)
  return sql`${`{${elements.join()}}`}::text::text[]`
}

/** `= ANY` cannot read an index in order of id, so one value has its own form. */
function matchValue(column: string, values: string[]): Sql {
  return values.length === 1
    ? sql`"${raw(column)}" = ${values[0]}::text`
    : sql`"${raw(column)}" = ANY (${bindArray(values)})`
}

function matchElement(column: string, values: string[]): Sql {
  return values.length === 1
    ? sql`"${raw(column)}" @> ARRAY[${values[0]}::text]`
    : sql`"${raw(column)}" && ${bindArray(values)}`
}

/** Returns a condition for each of the optional fields of `filter` that is set. */
export function buildMatchConditions(filter: ConstructFilter): Sql[] {
  const { kinds, statuses, ownerIds, tags, types, materials, externalIds, locations, search } =
    filter
  const excludeMasked = (condition: Sql): Sql =>
    filter.includesSecrets ? condition : sql`NOT masked AND ${condition}`
  return [
    kinds && matchValue('kind', kinds),
    statuses && matchValue('status', statuses),
    ownerIds && matchValue('ownerId', ownerIds),
    tags && matchElement('searchTags', tags.map(computeIndexKey)),
    types && excludeMasked(matchElement('searchTypes', types.map(computeNameKey))),
    materials && excludeMasked(matchElement('searchMaterials', materials.map(computeNameKey))),
    externalIds && excludeMasked(matchValue('externalId', externalIds)),
    locations && matchValue('searchLocation', locations.map(normalizeName)),
    search && sql`strpos("searchName", ${normalizeName(search)}::text) > 0`,
  ].flatMap((condition) => condition || [])
}

export function buildFilterCondition(campaignId: string, filter: ConstructFilter): Sql {
  return join(
    [
      sql`"campaignId" = ${campaignId}::uuid`,
      filter.isArchived ? sql`archived` : sql`NOT archived`,
      ...(filter.includesSecrets ? [] : [sql`NOT hidden`]),
      ...buildMatchConditions(filter),
    ],
    ' AND ',
  )
}

/** Returns the clauses after FROM. An id breaks ties, and ids are in order of creation. */
export function buildRangeClauses(campaignId: string, range: ConstructRange): Sql {
  const { sort = DEFAULT_SORT, after, limit } = range
  const [direction, operator] = sort.startsWith('-') ? [sql`DESC`, sql`<`] : [sql`ASC`, sql`>`]
  const conditions = [buildFilterCondition(campaignId, range)]
  const [columns, afterValues] = [[sql`id`], [sql`${after?.id}::uuid`]]
  if (sort.endsWith('name')) {
    conditions.push(sql`"sortKey" IS NOT NULL`)
    columns.unshift(sql`"sortKey"`)
    afterValues.unshift(sql`${after && formatBytes(computeSortKey(after.value))}::text::bytea`)
  } else if (sort.endsWith('updatedAt')) {
    columns.unshift(sql`"updatedAt"`)
    afterValues.unshift(sql`${after?.value}::text::timestamp`)
  }
  if (after) conditions.push(sql`(${join(columns)}) ${operator} (${join(afterValues)})`)
  return sql`WHERE ${join(conditions, ' AND ')}
    ORDER BY ${join(columns.map((column) => sql`${column} ${direction}`))} LIMIT ${limit}::int`
}
