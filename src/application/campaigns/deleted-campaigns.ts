/** The operator's access to deleted campaigns, which no command can reach. */
import { createNotFoundError, DomainError } from '../../common/domain-error.ts'
import { DEFAULT_PAGE_SIZE, slicePage } from '../../common/paging.ts'
import { isId } from '../../common/scalars.ts'
import { serializeCampaign, type CampaignView, type DeletedCampaign } from '../../model/campaign.ts'
import type { Store } from '../../store/store.ts'
import type { Application } from '../application.ts'

function createNotDeletedError(): DomainError {
  return new DomainError(
    'not-found',
    'No deleted campaign has this id. GET /v1/deleted-campaigns lists them.',
  )
}

export async function listDeletedCampaigns(
  store: Store,
  { cursor, limit = DEFAULT_PAGE_SIZE }: { cursor?: string; limit?: number },
): Promise<{ items: DeletedCampaign[]; nextCursor: string | null }> {
  return slicePage(await store.deletedCampaigns.list(limit + 1, cursor), limit, ({ id }) => id)
}

/** `externalId` replaces the one that the campaign had, and an empty one means none. */
export async function restoreCampaign(
  { store, notifyCommit }: Application,
  id: string,
  externalId?: string,
): Promise<CampaignView> {
  try {
    if (!isId(id) || !(await store.deletedCampaigns.restore(id, externalId)))
      throw createNotDeletedError()
  } catch (error) {
    if (error instanceof DomainError && error.code === 'external-id-taken') {
      error.message += ' Restore with ?externalId= set to it, or left empty for none.'
    }
    throw error
  }
  notifyCommit(id)
  const campaign = await store.findCampaign(id)
  if (!campaign) throw createNotFoundError('campaign')
  return serializeCampaign(campaign)
}

export async function purgeCampaign(store: Store, id: string): Promise<void> {
  if (!isId(id) || !(await store.deletedCampaigns.purge(id))) throw createNotDeletedError()
}
