import { Type } from 'typebox'
import type { ConstructTarget } from '../../application/constructs/target.ts'
import { ConstructRecord } from '../../model/construct-schemas.ts'
import { formatVersionTag, type ConstructView } from '../../model/construct.ts'
import { ETAG_HEADER, hashBody } from '../etags.ts'
import { defineRenderableResponse } from '../replies.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

export const CONSTRUCTS_PATH = `${CAMPAIGN_PATH}/constructs`
export const CONSTRUCT_PATH = `${CONSTRUCTS_PATH}/:constructId`

export const ConstructParams = defineCampaignParams({
  constructId: Type.String({ description: "The construct's id." }),
})

export function readTarget({ constructId = '' }: Partial<ConstructTarget>): ConstructTarget {
  return { constructId: constructId.toLowerCase() }
}

export const CONSTRUCT_RESPONSE = defineRenderableResponse(
  'The construct.',
  ConstructRecord,
  ETAG_HEADER,
)

/**
 * A response with `gmNotes` has its own ETag, so that no cache serves it to a player. So does each
 * `owner`, because renaming a player changes no construct's version.
 */
export function computeEtag(
  construct: Pick<ConstructView, 'version' | 'updatedAt' | 'gmNotes' | 'owner'>,
): string {
  const { gmNotes, owner } = construct
  return [formatVersionTag(construct), gmNotes && 'gm', owner && hashBody(owner).slice(0, 8)]
    .filter(Boolean)
    .join('-')
}
