import { isDeepStrictEqual } from 'node:util'
import { formatDifferences, listDifferences } from '../../common/differences.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import type { Campaign } from '../../model/campaign.ts'
import { getRulebook, type HouseRules } from '../../model/rulebooks.ts'
import { amendHouseRules } from '../../rules/amendments.ts'
import type { System } from '../../rules/system.ts'
import { computeContentVersion, type Command } from '../command.ts'
import { assertNoDependents } from './dependents.ts'

interface HouseRulesUpdate {
  system: System
  patch: JsonObject
  /** Discards the system's existing house rules, instead of merging `patch` into them. */
  isReplacement: boolean
  /** Only `false` checks for dependents, because version 0.1 accepted every change. */
  confirm?: boolean
}

export function getHouseRules(campaign: Campaign, system: System): JsonObject {
  const houseRules: HouseRules = JSON.parse(campaign.houseRules)
  return houseRules[system.id] ?? {}
}

/** Compares the tables in force, so that a new house rule is shown beside the printed value. */
function formatHouseRulesSummary(system: System, previous: Campaign, updated: Campaign): string {
  const differences = listDifferences(
    getRulebook(system, previous).tables,
    getRulebook(system, updated).tables,
  )
  return formatDifferences(
    `The house rules for ${system.name} changed`,
    // A house rule that equals the printed value changes only the patch.
    differences.length > 0
      ? differences
      : listDifferences(getHouseRules(previous, system), getHouseRules(updated, system)),
  )
}

export const updateHouseRules: Command<HouseRulesUpdate, JsonObject> = {
  minimumRole: 'gm',
  getVersion: ({ campaign }, _actor, { system }) =>
    computeContentVersion(getHouseRules(campaign, system)),
  async executeExclusively(
    unit,
    _actor,
    { system, patch: addition, isReplacement, confirm },
    store,
  ) {
    const previousPatch = getHouseRules(unit.campaign, system)
    const patch = amendHouseRules(system, isReplacement ? {} : previousPatch, addition)
    if (isDeepStrictEqual(patch, previousPatch)) return previousPatch

    const previous = unit.campaign
    unit.updateCampaign({
      houseRules: JSON.stringify({ ...JSON.parse(unit.campaign.houseRules), [system.id]: patch }),
    })
    if (confirm === false) await assertNoDependents(store, previous, unit.campaign)
    unit.appendEvent({
      type: 'house-rules.updated',
      summary: formatHouseRulesSummary(system, previous, unit.campaign),
      result: { system: system.id, patch },
    })
    return patch
  },
}
