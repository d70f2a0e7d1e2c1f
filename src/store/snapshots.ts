import sql from 'sql-template-tag'
import { isId } from '../common/scalars.ts'
import type { Snapshot, SnapshotRequest } from '../model/snapshot.ts'
import { CAMPAIGN_COLUMNS, IS_READABLE } from './campaigns.ts'
import { decodeConstructs, selectStoredConstructs } from './constructs.ts'
import type { CrafterRepository } from './crafters.ts'
import type { Connection } from './database/connection.ts'
import { selectIdempotencyRecords } from './idempotency-records.ts'
import type { PlayerCache } from './players.ts'
import { SEPARATOR, SEPARATOR_SQL } from './sql.ts'
import { selectTokens } from './tokens.ts'

/** `LIMIT 1` keeps each lookup an index probe, whatever size the planner assumes for the batch. */
const JOINS = sql`
  CROSS JOIN LATERAL ${selectTokens(sql`request."tokenHashes"`)} token
  LEFT JOIN LATERAL (
    SELECT ${CAMPAIGN_COLUMNS} FROM public.campaigns
    WHERE id = coalesce(token."campaignId", request."campaignId") AND ${IS_READABLE} LIMIT 1
  ) campaign ON true`

const ENCODED_SNAPSHOT = sql`concat_ws(
  ${SEPARATOR_SQL},
  json_build_array(campaign, token.rows, CASE WHEN request."idempotencyKeys" IS NOT NULL
    THEN ${selectIdempotencyRecords(sql`request."idempotencyKeys"`)} END),
  CASE WHEN request."constructIds" IS NOT NULL
    THEN ${selectStoredConstructs(sql`campaign.id`, sql`unnest(request."constructIds")`)} END
)`

function encodeRequest(
  { campaignId, tokenHashes, keys, idempotencyKeys }: SnapshotRequest,
  index: number,
): object {
  return {
    index,
    campaignId: campaignId && isId(campaignId) ? campaignId : undefined,
    tokenHashes,
    constructIds: keys?.length ? [...new Set(keys.map(({ id }) => id).filter(isId))] : undefined,
    idempotencyKeys: idempotencyKeys?.length ? idempotencyKeys : undefined,
  }
}

function decodeSnapshot(text: string): Snapshot {
  const [header, ...constructParts] = text.split(SEPARATOR)
  const [campaign, tokens, idempotencyRecords] = JSON.parse(header!)
  return {
    campaign: campaign ?? undefined,
    tokens: tokens ?? [],
    constructs: decodeConstructs(constructParts),
    idempotencyRecords: idempotencyRecords ?? [],
  }
}

/** Reads a snapshot for each of `requests`, in one statement. */
export async function loadSnapshots(
  connection: Connection,
  { players, crafters }: { players: PlayerCache; crafters: CrafterRepository },
  requests: SnapshotRequest[],
): Promise<Snapshot[]> {
  const rows = await connection.queryText(sql`
    SELECT ${ENCODED_SNAPSHOT} AS json
    FROM json_to_recordset(${JSON.stringify(requests.map(encodeRequest))}::json) AS request(
      index int, "campaignId" uuid, "tokenHashes" text[], "constructIds" uuid[], "idempotencyKeys" text[]
    ) ${JOINS}
    ORDER BY index`)
  const snapshots = rows.map(decodeSnapshot)
  for (const { campaign } of snapshots) {
    if (!campaign) continue
    campaign.players = await players.load(campaign.id, campaign.playersRevision)
    campaign.crafters = await crafters.load(campaign.id, campaign.craftersRevision)
  }
  return snapshots
}
