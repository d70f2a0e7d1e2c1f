/** Creates a campaign at most once for an idempotency key. */
import {
  serializeCampaign,
  type Campaign,
  type CampaignView,
  type CreatedCampaign,
} from '../../model/campaign.ts'
import { deriveSecret, generateSecret } from '../../model/token.ts'
import type { Store } from '../../store/store.ts'
import { replayResult } from '../command-batch.ts'
import type { CommandResult, IdempotencyKey } from '../command.ts'
import { generateFirstToken } from './campaigns.ts'

interface StoredCreation {
  campaign: CampaignView
  salt: string
}

/**
 * A replay must return the GM token, which is never stored. It is therefore derived from a stored
 * random salt and from `operatorTokenHash`, which the database does not hold.
 */
export async function createCampaignOnce(
  store: Store,
  campaign: Campaign,
  idempotencyKey: IdempotencyKey,
  operatorTokenHash: string,
): Promise<CommandResult<CreatedCampaign>> {
  const buildResult = (creation: StoredCreation): CreatedCampaign => {
    return { ...creation.campaign, token: deriveSecret(creation.salt, operatorTokenHash) }
  }

  async function findReplay(): Promise<CommandResult<CreatedCampaign> | undefined> {
    const record = await store.findIdempotencyRecord(idempotencyKey.key)
    if (!record) return undefined
    const { result } = replayResult(record, idempotencyKey)
    return { result: buildResult(result as StoredCreation), isReplay: true }
  }

  const earlierReplay = await findReplay()
  if (earlierReplay) return earlierReplay

  const creation = { campaign: serializeCampaign(campaign), salt: generateSecret() }
  const result = buildResult(creation)
  const { token } = generateFirstToken(campaign, result.token)
  const record = { ...idempotencyKey, result: creation, entityIds: [] }
  try {
    await store.publishCampaign(campaign, token, { record })
    return { result, isReplay: false }
  } catch (error) {
    // A concurrent request with the same key conflicts on the record, or on `externalId`.
    const replay = await findReplay()
    if (!replay) throw error
    return replay
  }
}
