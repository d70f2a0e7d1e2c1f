/** Saves numbered copies of a design. The numbers need a query, so these commands are exclusive. */
import { createInvalidFieldError, prefixErrorPointers } from '../../common/domain-error.ts'
import { normalizeName } from '../../common/normalize.ts'
import { MAX_LIST_ITEMS, MAX_NAME_LENGTH } from '../../common/schema.ts'
import { assertGmFieldsOmitted, type Actor } from '../../model/actor.ts'
import type { Store } from '../../store/store.ts'
import type { Command } from '../command.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import {
  readDraftExternalId,
  saveDraft,
  SAVES_DRAFT_BATCH,
  SAVES_ONE_DRAFT,
  type ConstructDraft,
  type DraftBatch,
  type SavedConstruct,
} from './create.ts'

interface NumberedName {
  baseName: string
  /** 0 if the name ends in no number. */
  number: number
}

function splitName(name: string): NumberedName {
  const [, baseName = name, digits = '0'] = /^(.*\S)\s+(\d{1,9})$/s.exec(name.trim()) ?? []
  return { baseName: baseName.trim(), number: Number(digits) }
}

/**
 * A number at the end of `name` is the lowest that a copy gets. Visible copies do not count hidden
 * constructs, which a gap in their numbers would reveal. `earlier` are those of the same request.
 */
async function findFirstNumber(
  store: Store,
  campaignId: string,
  { name, hidden = false }: ConstructDraft,
  earlier: SavedConstruct[],
): Promise<number> {
  const { baseName, number } = splitName(name)
  const earlierNumbers = earlier
    .filter((other) => hidden || !other.hidden)
    .map((other) => splitName(other.name))
    .filter((other) => normalizeName(other.baseName) === normalizeName(baseName))
    .map((other) => other.number)
  const storedNumber = await store.constructs.findHighestNumber(campaignId, baseName, hidden)
  return Math.max(number, Math.max(storedNumber, ...earlierNumbers) + 1)
}

function saveCopies(
  unit: UnitOfWork,
  actor: Actor,
  draft: ConstructDraft,
  firstNumber: number,
): SavedConstruct[] {
  const { count = 1 } = draft
  assertGmFieldsOmitted(actor, draft, ['count'])
  if (count > 1 && readDraftExternalId(unit, actor, draft) !== null) {
    const detail = `\`externalId\` is unique, so \`count\` (${count}) copies cannot share it. Omit it.`
    throw createInvalidFieldError('/externalId', detail)
  }
  const { baseName } = splitName(draft.name)
  return Array.from({ length: count }, (_value, index) => {
    const name = `${baseName} ${firstNumber + index}`
    if (Array.from(name).length <= MAX_NAME_LENGTH)
      return saveDraft(unit, actor, { ...draft, name })
    const detail = `\`name\` with its number (${firstNumber + index}) must be at most ${MAX_NAME_LENGTH} characters long.`
    throw createInvalidFieldError('/name', detail)
  })
}

export const createCopies: Command<ConstructDraft, SavedConstruct> = {
  ...SAVES_ONE_DRAFT,
  async executeExclusively(unit, actor, draft, store) {
    const copies = saveCopies(
      unit,
      actor,
      draft,
      await findFirstNumber(store, unit.campaign.id, draft, []),
    )
    unit.appendEvent({ type: 'construct.created' })
    return {
      ...copies[0]!,
      items: copies.map(({ ruleDifferences: _ruleDifferences, ...copy }) => copy),
    }
  },
}

export const createCopiesInBatch: Command<DraftBatch, { items: SavedConstruct[] }> = {
  ...SAVES_DRAFT_BATCH,
  async executeExclusively(unit, actor, { items: drafts }, store) {
    const totalCount = drafts.reduce((sum, { count = 1 }) => sum + count, 0)
    if (totalCount > MAX_LIST_ITEMS) {
      const detail = `\`items\` with their \`count\` (${totalCount} constructs) must not exceed ${MAX_LIST_ITEMS}.`
      throw createInvalidFieldError('/items', detail)
    }
    const items: SavedConstruct[] = []
    for (const [index, draft] of drafts.entries()) {
      const firstNumber =
        draft.count && (await findFirstNumber(store, unit.campaign.id, draft, items))
      const saved = prefixErrorPointers(`/items/${index}`, () =>
        firstNumber ? saveCopies(unit, actor, draft, firstNumber) : [saveDraft(unit, actor, draft)],
      )
      items.push(...saved)
    }
    unit.appendEvent({ type: 'construct.created' })
    return { items }
  },
}
