import { createConflictError } from '../../common/domain-error.ts'
import { computeNameKey } from '../../common/names.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import { computeDailyKey } from '../../model/event.ts'
import type { Roll } from '../../rules/roll.ts'
import type { Store } from '../../store/store.ts'

/** Returns the keys of a person's attempt today. The first is stored, and is a player's id if they have one. */
function listDailyKeys(
  roll: Roll,
  { players, gameTime }: Campaign,
  actor: Actor,
  name: string,
): string[] {
  const player = actor.player ?? players.findByName(name, 'all', '/animator/name')
  const playerIds = player ? [player, ...players.listAliases(player)].map(({ id }) => id) : []
  return [...playerIds, computeNameKey(name)].map((key) => computeDailyKey(roll.id, gameTime, key))
}

/** Returns the key that the attempt uses up. A GM who names no one uses up no one's attempt. */
export async function claimDailyAttempt(
  roll: Roll,
  campaign: Campaign,
  worker: Actor,
  request: object,
  store: Store,
): Promise<string | null> {
  const { crafter } = worker
  const name = crafter?.name ?? worker.player?.name ?? roll.oncePerDay!.getPersonName(request)
  if (name === undefined) return null

  const dailyKeys = crafter
    ? [computeDailyKey(roll.id, campaign.gameTime, crafter.id)]
    : listDailyKeys(roll, campaign, worker, name)
  const projects = crafter
    ? await store.projects.list(campaign.id, { crafterId: crafter.id, statuses: ['in-progress'] })
    : []
  if (projects.length > 0)
    throw createConflictError(
      'already-attempted-today',
      `${name}'s attempts go to a project in progress. Pause it first.`,
    )
  if (await store.events.hasDailyKey(campaign.id, dailyKeys, worker)) {
    const detail = `${name} has no attempt left this game day. The GM can advance the clock to the next day.`
    throw createConflictError('already-attempted-today', detail)
  }
  return dailyKeys[0]!
}
