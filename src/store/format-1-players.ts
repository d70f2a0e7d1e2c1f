/** Derives player records from format 1, which stores only names. */
import sql from 'sql-template-tag'
import { normalizeName } from '../common/normalize.ts'
import type { Construct } from '../model/construct.ts'
import { buildFormat1Player, buildPlayer, deriveFormat1PlayerId } from '../model/player.ts'
import { getCreatorLabel, getMasterLabel } from '../rules/kind.ts'
import { buildConstructUpsert } from './construct-writes.ts'
import { ConstructRepository } from './constructs.ts'
import type { Connection } from './database/connection.ts'
import { readPlayers, savePlayers } from './players.ts'
import { selectValues } from './sql.ts'

/** Creates a player for each exact name, and replaces the names in tokens, constructs and events with ids. */
export async function createFormat1Players(
  transaction: Connection,
  campaignId: string,
): Promise<void> {
  const inCampaign = sql`"campaignId" = ${campaignId}::uuid`
  const rows = await transaction.queryJson<{
    name: string
    hasToken: boolean
    hidden: boolean
  }>(sql`
    SELECT json_build_object('name', name, 'hasToken', bool_or("hasToken"), 'hidden', bool_and(hidden))::text AS json FROM (
      SELECT name, true, false FROM public.tokens WHERE ${inCampaign} AND role = 'player'
      UNION SELECT "ownerId", false, hidden FROM public.constructs WHERE ${inCampaign}
      UNION SELECT "secretTo", false, "secretTo" NOT IN (
        SELECT DISTINCT by FROM public.events WHERE ${inCampaign} AND NOT secret
      ) FROM public.events WHERE ${inCampaign}
      UNION SELECT before ->> 'owner', false, true FROM public.changes WHERE ${inCampaign}
    ) names (name, "hasToken", hidden) WHERE name IS NOT NULL GROUP BY name`)
  await savePlayers(
    transaction,
    campaignId,
    rows.map(({ name, ...fields }) => buildFormat1Player(name, fields)),
  )

  const ids = JSON.stringify(rows.map(({ name }) => ({ name, id: deriveFormat1PlayerId(name) })))
  const players = sql`json_to_recordset(${ids}::json) player (name text, id uuid)`
  await transaction.execute(sql`UPDATE public.tokens SET "playerId" = player.id FROM ${players}
    WHERE ${inCampaign} AND role = 'player' AND tokens.name = player.name`)
  await transaction.execute(sql`UPDATE public.constructs SET "ownerId" = player.id FROM ${players}
    WHERE ${inCampaign} AND "ownerId" = player.name`)
  await transaction.execute(sql`UPDATE public.events SET "secretTo" = player.id FROM ${players}
    WHERE ${inCampaign} AND "secretTo" = player.name`)
}

/** Returns the `by` of each construct's first event. */
async function readSaverNames(
  transaction: Connection,
  campaignId: string,
  constructs: Construct[],
): Promise<Map<string, string | null>> {
  const ids = selectValues(
    constructs.map(({ id }) => id),
    'uuid',
  )
  return new Map(
    await transaction.queryJson<[string, string | null]>(sql`
      SELECT json_build_array(value, (
        SELECT by FROM public.events WHERE "campaignId" = ${campaignId}::uuid AND seq = (
          SELECT min(seq + 0) FROM public.changes WHERE "entityId" = value AND "campaignId" = ${campaignId}::uuid
        )
      ))::text AS json FROM ${ids} ids`),
  )
}

/** A construct's creator is the player who saved it, or else the person whom its design names. */
export async function linkFormat1Creators(
  transaction: Connection,
  campaignId: string,
): Promise<void> {
  const records = (await readPlayers(transaction, campaignId)).listRecords()
  const idsByName = new Map(records.map(({ name, id }) => [name, id]))
  const idsByKey = new Map(records.map(({ name, id }) => [normalizeName(name), id]))

  function resolveLabel(name: string): string {
    return (
      idsByName.get(name) ??
      idsByKey.getOrInsertComputed(normalizeName(name), () => {
        const player = buildPlayer(name)
        records.push(player)
        return player.id
      })
    )
  }

  function linkConstruct(construct: Construct, saverName: string | null | undefined): Construct {
    const [creator, master] = [getCreatorLabel(construct), getMasterLabel(construct)]
    const saverId = saverName ? idsByName.get(saverName) : undefined
    const creatorId = saverId ?? (creator ? resolveLabel(creator) : null)
    if (!master) return { ...construct, creatorId }
    // Any other master may be a character of the owner's, who then keeps the right to instruct it.
    const masterId = master === creator ? creatorId : (idsByName.get(master) ?? null)
    return { ...construct, creatorId, masterId }
  }

  for await (const constructs of new ConstructRepository(transaction).iterate(campaignId)) {
    const saverNames = await readSaverNames(transaction, campaignId, constructs)
    const linked = constructs
      .map((construct) => linkConstruct(construct, saverNames.get(construct.id)))
      .filter(({ creatorId, masterId }) => creatorId ?? masterId)
    await transaction.execute(buildConstructUpsert(campaignId, linked))
  }
  await savePlayers(transaction, campaignId, records)
}
