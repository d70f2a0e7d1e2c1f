import { LRUCache } from 'lru-cache'
import type { JsonObject } from '../common/merge-patch.ts'
import { SYSTEMS } from '../rules/catalog.ts'
import { Rulebook } from '../rules/house-rules.ts'
import type { System } from '../rules/system.ts'
import type { Campaign } from './campaign.ts'

/** A campaign's merge patches, by system id. */
export type HouseRules = Record<string, JsonObject>

function buildRulebooks(houseRules: HouseRules): Map<System, Rulebook> {
  return new Map(SYSTEMS.map((system) => [system, new Rulebook(system, houseRules[system.id])]))
}

const PRINTED_RULEBOOKS = buildRulebooks({})

/** Keyed by the JSON text of the house rules, so an entry is never stale. */
const rulebookCache = new LRUCache<string, Map<System, Rulebook>>({
  max: 500,
  maxSize: 8_000_000,
  sizeCalculation: (_rulebooks, json) => json.length,
  memoMethod: (json) => buildRulebooks(JSON.parse(json)),
})

export function getRulebook(system: System, campaign: Campaign | undefined): Rulebook {
  return (campaign ? rulebookCache.memo(campaign.houseRules) : PRINTED_RULEBOOKS).get(system)!
}
