import { createConflictError, DomainError } from '../../common/domain-error.ts'
import { restoreValues } from '../../common/json-diff.ts'
import { isObject } from '../../common/merge-patch.ts'
import type { Campaign, CampaignFields } from '../../model/campaign.ts'
import type { Change } from '../../model/event.ts'
import type { HouseRules } from '../../model/rulebooks.ts'
import { amendHouseRules } from '../../rules/amendments.ts'
import { SYSTEMS } from '../../rules/catalog.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

/** Restores only the cells at `pointers`, so that later changes to other cells stay. */
function revertHouseRules(campaign: Campaign, previousJson: string, pointers: string[]): string {
  const houseRules: HouseRules = JSON.parse(campaign.houseRules)
  const previous: HouseRules = JSON.parse(previousJson)
  for (const system of SYSTEMS) {
    const root = `houseRules/${system.id}`
    if (!pointers.some((pointer) => pointer.startsWith(root))) continue
    const patch = restoreValues(houseRules[system.id], previous[system.id], new Set(pointers), root)
    try {
      houseRules[system.id] = amendHouseRules(system, {}, isObject(patch) ? patch : {})
    } catch (error) {
      if (!(error instanceof DomainError)) throw error
      const detail = `With the later house rules for ${system.name}, the result would be invalid: ${error.message}`
      throw createConflictError('cannot-undo', detail)
    }
  }
  return JSON.stringify(houseRules)
}

export function revertCampaignChange(unit: UnitOfWork, { before, changedFields }: Change): void {
  const fields: Partial<CampaignFields> = { ...before }
  if (fields.houseRules !== undefined)
    fields.houseRules = revertHouseRules(unit.campaign, fields.houseRules, changedFields!)
  unit.updateCampaign(fields)
}
