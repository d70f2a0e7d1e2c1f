/** The reads of the table `constructs`. */
import sql, { empty, type Sql } from 'sql-template-tag'
import { NIL } from 'uuid'
import { normalizeName } from '../common/normalize.ts'
import { splitIntoPages } from '../common/paging.ts'
import type { Campaign } from '../model/campaign.ts'
import { DEFAULT_SORT } from '../model/construct-order.ts'
import type {
  Construct,
  ExternalIdHolder,
  StoredConstruct,
  SummaryFields,
} from '../model/construct.ts'
import {
  buildFilterCondition,
  buildMatchConditions,
  buildRangeClauses,
  type ConstructRange,
} from './construct-filters.ts'
import type { Connection } from './database/connection.ts'
import { iterateAtSeq } from './entities-at-seq.ts'
import { formatTimestamp, PAGE_SIZE, queryPage, selectValues, SEPARATOR_SQL } from './sql.ts'

type PageHeader = Pick<Campaign, 'lastSeq' | 'playersRevision'> & { total?: number }

/** Only `whole` has `gmNotes`. */
type ConstructViewName = 'summary' | 'full' | 'whole'

/** Builds the JSON text of a row, with the fields of a summary and `detailColumns`. */
function selectJson(detailColumns: Sql, lastColumns = empty): Sql {
  return sql`(SELECT row_to_json(fields)::text FROM (
    SELECT id, kind, name, ${detailColumns}, tags, "externalId", "imageUrl", location,
      ${formatTimestamp('createdAt')} AS "createdAt",
      hidden, masked, archived, version, ${formatTimestamp('updatedAt')} AS "updatedAt" ${lastColumns}
  ) fields)`
}

const JSON_BY_VIEW = {
  summary: selectJson(sql`state`),
  full: selectJson(sql`design, sheet, state, notes, metadata`),
  whole: selectJson(sql`design, sheet, state, notes, metadata`, sql`, "gmNotes"`),
  stored: selectJson(
    sql`design, sheet, state, notes, metadata`,
    sql`, "gmNotes", "ownerId", "creatorId", "masterId"`,
  ),
}

/** Two JSON texts, which `decodeConstructs` reads. */
const STORED_CONSTRUCT = sql`json_build_array(id, "gmNotes", hidden, masked, version, ${formatTimestamp('updatedAt')}, "ownerId", "creatorId", "masterId")::text || ${SEPARATOR_SQL} || ${JSON_BY_VIEW.full}`

export function decodeConstructs(parts: string[]): StoredConstruct[] {
  const constructs: StoredConstruct[] = []
  for (let index = 0; index < parts.length; index += 2) {
    const [id, gmNotes, hidden, masked, version, updatedAt, ownerId, creatorId, masterId] =
      JSON.parse(parts[index]!)
    constructs.push({
      id,
      gmNotes,
      hidden,
      masked,
      version,
      updatedAt,
      ownerId,
      creatorId,
      masterId,
      json: parts[index + 1]!,
    })
  }
  return constructs
}

/** Selects `json` from each construct that `ids`, a one-column subquery, names. */
function selectByIds(campaignId: Sql, ids: Sql, json: Sql): Sql {
  return sql`SELECT json FROM ${ids} requested(value), LATERAL (
    SELECT ${json} AS json FROM public.constructs
    WHERE "campaignId" = ${campaignId} AND id = requested.value LIMIT 1
  ) construct`
}

/** Aggregates the constructs for `decodeConstructs`. Null if there are none. */
export function selectStoredConstructs(campaignId: Sql, ids: Sql): Sql {
  return sql`(SELECT string_agg(json, ${SEPARATOR_SQL}) FROM (${selectByIds(campaignId, ids, STORED_CONSTRUCT)}) constructs)`
}

/** `LIMIT 1` keeps each lookup an index probe, whatever the planner assumes. */
function selectByExternalIds(campaignId: string, externalIds: string[], json: Sql): Sql {
  return sql`SELECT json FROM ${selectValues(externalIds, 'text')} requested(value), LATERAL (
    SELECT ${json} AS json FROM public.constructs
    WHERE "externalId" = requested.value AND "campaignId" = ${campaignId}::uuid LIMIT 1
  ) construct`
}

export class ConstructRepository {
  private readonly connection: Connection

  constructor(connection: Connection) {
    this.connection = connection
  }

  /** `campaign` is as of the same read; null if it was deleted. */
  async list(
    campaignId: string,
    range: ConstructRange & { view: ConstructViewName; includesTotal?: boolean },
  ): Promise<{
    constructs: Pick<StoredConstruct, 'json' | 'ownerId' | 'masked'>[]
    campaign: PageHeader | null
  }> {
    const { view, includesTotal, sort = DEFAULT_SORT } = range
    const total = includesTotal
      ? sql`, (SELECT count(*) FROM public.constructs WHERE ${buildFilterCondition(campaignId, range)}) AS total`
      : empty
    const optionCount =
      buildMatchConditions(range).length + Number(sort !== DEFAULT_SORT) + Number(!!includesTotal)
    const [campaign, rows] = await queryPage<PageHeader | null>(
      this.connection,
      sql`(SELECT header FROM (SELECT "lastSeq", "playersRevision" ${total} FROM public.campaigns WHERE id = ${campaignId}::uuid) header)`,
      sql`SELECT concat(masked::int, "ownerId", ${JSON_BY_VIEW[view]}) AS json
        FROM public.constructs ${buildRangeClauses(campaignId, range)}`,
      // The combinations of options have hundreds of thousands of texts.
      { isPrepared: optionCount <= 1 },
    )
    const constructs = rows.map((row) => {
      const jsonStart = row.indexOf('{')
      return {
        masked: row[0] === '1',
        ownerId: row.slice(1, jsonStart) || null,
        json: row.slice(jsonStart),
      }
    })
    return { constructs, campaign }
  }

  findMatches(campaignId: string, range: ConstructRange): Promise<Construct[]> {
    return this.connection.queryJson(
      sql`SELECT ${JSON_BY_VIEW.stored} AS json FROM public.constructs ${buildRangeClauses(campaignId, range)}`,
    )
  }

  /** Returns the highest n of any construct called `<baseName> <n>`, or 0. */
  async findHighestNumber(
    campaignId: string,
    baseName: string,
    includesHidden: boolean,
  ): Promise<number> {
    const prefix = sql`${`${normalizeName(baseName)} `}::text`
    const [highest] = await this.connection.queryJson<number>(sql`
      SELECT coalesce(max(suffix::int), 0)::text AS json FROM (
        SELECT substr("searchName", length(${prefix}) + 1) AS suffix FROM public.constructs
        WHERE "campaignId" = ${campaignId}::uuid AND starts_with("searchName", ${prefix})
          AND (${includesHidden}::bool OR NOT hidden)
      ) suffixes WHERE suffix ~ '^[0-9]{1,9}$'`)
    return highest!
  }

  async findByIds(campaignId: string, ids: string[]): Promise<Map<string, Construct>> {
    const constructs = await this.connection.queryJson<Construct>(
      selectByIds(sql`${campaignId}::uuid`, selectValues(ids, 'uuid'), JSON_BY_VIEW.stored),
    )
    return new Map(constructs.map((construct) => [construct.id, construct]))
  }

  async findById(campaignId: string, id: string): Promise<Construct | undefined> {
    return (await this.findByIds(campaignId, [id])).get(id)
  }

  /** Returns the constructs by `externalId`, hidden and archived ones too. */
  async findByExternalIds(
    campaignId: string,
    externalIds: string[],
  ): Promise<Map<string, Construct>> {
    const constructs = new Map<string, Construct>()
    for (const pageIds of splitIntoPages(externalIds, PAGE_SIZE)) {
      const page = await this.connection.queryJson<Construct & { externalId: string }>(
        selectByExternalIds(campaignId, pageIds, JSON_BY_VIEW.stored),
      )
      for (const construct of page) constructs.set(construct.externalId, construct)
    }
    return constructs
  }

  /** As `findByExternalIds`, without the documents. */
  findExternalIdHolders(campaignId: string, externalIds: string[]): Promise<ExternalIdHolder[]> {
    const json = sql`json_build_object('id', id, 'name', name, 'externalId', "externalId")::text`
    return this.connection.queryJson(selectByExternalIds(campaignId, externalIds, json))
  }

  async findSummariesByIds(campaignId: string, ids: string[]): Promise<SummaryFields[]> {
    if (ids.length === 0) return []
    return this.connection.queryJson<SummaryFields>(
      selectByIds(sql`${campaignId}::uuid`, selectValues(ids, 'uuid'), JSON_BY_VIEW.summary),
    )
  }

  /** Yields pages in order of id, so that memory use does not grow with the campaign. */
  async *iterate(
    campaignId: string,
    { isTimeDependent = false } = {},
  ): AsyncGenerator<Construct[]> {
    const filter = isTimeDependent ? sql`AND "isTimeDependent"` : empty
    let constructs: Construct[] = []
    do {
      constructs = await this.connection.queryJson(sql`
        SELECT ${JSON_BY_VIEW.stored} AS json FROM public.constructs
        WHERE "campaignId" = ${campaignId}::uuid AND id > ${constructs.at(-1)?.id ?? NIL}::uuid ${filter}
        ORDER BY id LIMIT ${PAGE_SIZE}::int`)
      yield constructs
    } while (constructs.length === PAGE_SIZE)
  }

  iterateAtSeq(campaignId: string, seq: number): AsyncGenerator<Construct[]> {
    return iterateAtSeq(this.connection, campaignId, seq, 'construct', JSON_BY_VIEW.stored)
  }
}
