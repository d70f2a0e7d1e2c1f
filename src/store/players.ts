import sql, { type Sql } from 'sql-template-tag'
import { v7 as generateId } from 'uuid'
import { PlayerDirectory, type Player } from '../model/player.ts'
import type { Commit } from '../model/snapshot.ts'
import type { Connection } from './database/connection.ts'
import { RevisionCache } from './revision-cache.ts'
import { buildConflictUpdate, buildInsert } from './sql.ts'

const NO_PLAYERS = new PlayerDirectory()

const UPDATE_ALL = buildConflictUpdate<'Player'>(
  ['campaignId', 'id'],
  ['name', 'externalId', 'externalName', 'hasToken', 'hidden', 'mergedInto', 'isRemoved'],
)

/** Returns the statement for the player writes of `commits`, which also set each `playersRevision`. */
export function buildPlayerWrites(commits: Commit[], condition: Sql): Sql[] {
  const rows = commits.flatMap(({ campaign, writes }) => {
    const ids = new Set(
      writes.flatMap((write) => (write.type === 'save-player' ? write.player.id : [])),
    )
    return Array.from(ids, (id) => ({
      ...campaign.players.findRecord(id)!,
      campaignId: campaign.id,
    }))
  })
  return rows.length > 0 ? [sql`${buildInsert('players', rows, condition)} ${UPDATE_ALL}`] : []
}

/** For a campaign that is being imported or upgraded. */
export async function savePlayers(
  connection: Connection,
  campaignId: string,
  players: Player[],
): Promise<void> {
  const rows = players.map((player) => ({ ...player, campaignId }))
  await connection.execute(sql`${buildInsert('players', rows)} ${UPDATE_ALL}`)
  await connection.models.Campaign.where({ id: campaignId }).updateAndCount({
    playersRevision: generateId(),
  })
}

export async function readPlayers(
  connection: Connection,
  campaignId: string,
): Promise<PlayerDirectory> {
  const [row] = await connection.queryJson<[string | null, Player[]]>(sql`
    SELECT json_build_array("playersRevision", ARRAY(
      SELECT row_to_json(player) FROM (
        SELECT id, name, "externalId", "externalName", "hasToken", hidden, "mergedInto", "isRemoved"
        FROM public.players WHERE "campaignId" = campaigns.id ORDER BY id
      ) player
    ))::text AS json FROM public.campaigns WHERE id = ${campaignId}::uuid`)
  return row ? new PlayerDirectory(row[1], row[0]) : NO_PLAYERS
}

export class PlayerCache extends RevisionCache<PlayerDirectory> {
  constructor(connection: Connection) {
    super(
      NO_PLAYERS,
      async (campaignId) => {
        const directory = await readPlayers(connection, campaignId)
        return [directory.revision, directory]
      },
      (directory) => directory.recordCount,
    )
  }
}
