/** Checks the names that a request gives, for either kind of golem. */
import { createImpersonationError } from '../../common/domain-error.ts'
import { normalizeName } from '../../common/normalize.ts'
import type { ActionContext } from '../action-types.ts'

export function isSamePerson(a: string, b: string): boolean {
  return normalizeName(a) === normalizeName(b)
}

interface PeopleContext extends Pick<ActionContext, 'sender' | 'actor'> {
  design: { creator?: string }
  state: { master: string | null }
}

/** A player may give their character's name as `adept`, but never another person's. */
export function assertOwnName(
  { design: { creator }, state: { master }, sender, actor }: PeopleContext,
  adept?: string,
): void {
  if (!sender || adept === undefined || isSamePerson(adept, actor)) return
  const isCreatorName = creator !== undefined && isSamePerson(adept, creator)
  const isMasterName = master !== null && isSamePerson(adept, master)
  const isOwnName = isCreatorName ? sender.isCreator : !isMasterName || sender.isMaster
  if (!isOwnName || sender.isOtherPlayer(adept))
    throw createImpersonationError(['adept', 'name'], adept, actor)
}
