import { Type, type Static } from 'typebox'
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { Id } from '../../common/scalars.ts'
import { defineStrictObject, defineText } from '../../common/schema.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import { canReadSecrets, isVisible } from '../../model/visibility.ts'
import type { Store } from '../../store/store.ts'
import { listOwnerIds } from '../constructs/list.ts'

const MAX_GROUP_SIZE = 500

export const GroupSelector = defineStrictObject(
  {
    ids: Type.Optional(Type.Array(Id, { minItems: 1, maxItems: MAX_GROUP_SIZE })),
    tag: Type.Optional(defineText()),
    owner: Type.Optional(defineText()),
  },
  'Exactly one of these. Members act in the order of `ids`, or else oldest first.',
)
type GroupSelector = Static<typeof GroupSelector>

/**
 * Returns each member by id. An id of no construct that `actor` may see has the value undefined.
 * `isArchived` applies to `tag` and `owner`.
 */
export async function loadGroupMembers(
  store: Store,
  campaign: Campaign,
  actor: Actor,
  selector: GroupSelector,
  isArchived: boolean,
): Promise<Map<string, Construct | undefined>> {
  const { ids, tag, owner } = selector
  if (Object.keys(selector).length !== 1)
    throw createInvalidFieldError(
      '/targets',
      '`targets` must have exactly one of `ids`, `tag` and `owner`.',
    )
  if (ids) {
    const memberIds = [...new Set(ids)]
    const constructs = await store.constructs.findByIds(campaign.id, memberIds)
    return new Map(
      memberIds.map((id) => {
        const construct = constructs.get(id)
        return [id, construct && isVisible(construct, actor) ? construct : undefined]
      }),
    )
  }

  const members = await store.constructs.findMatches(campaign.id, {
    tags: tag === undefined ? undefined : [tag],
    ownerIds:
      owner === undefined ? undefined : listOwnerIds(campaign, actor, [owner], '/targets/owner'),
    includesSecrets: canReadSecrets(actor),
    isArchived,
    limit: MAX_GROUP_SIZE + 1,
  })
  if (members.length === 0 || members.length > MAX_GROUP_SIZE) {
    const [field, value] = tag === undefined ? ['owner', owner] : ['tag', tag]
    const count = members.length === 0 ? 'no construct' : `more than ${MAX_GROUP_SIZE} constructs`
    throw createInvalidFieldError(
      `/targets/${field}`,
      `\`${field}\` (${value}) matches ${count}. A group has 1 to ${MAX_GROUP_SIZE} constructs that are ${isArchived ? 'archived' : 'not archived'}.`,
    )
  }
  return new Map(members.map((member) => [member.id, member]))
}
