import { isDeepStrictEqual } from 'node:util'
import { v7 as generateId } from 'uuid'
import { createForbiddenError, prefixErrorPointers } from '../../common/domain-error.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct, ConstructView } from '../../model/construct.ts'
import { assertGmFieldsAllowed } from '../../model/gm-fields.ts'
import { readImageUrl, readTags, type Labels, type NewLabels } from '../../model/labels.ts'
import { mergeMetadata } from '../../model/metadata.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import type { EntityKey } from '../../model/snapshot.ts'
import { serializeConstruct } from '../../model/visibility.ts'
import { getKind, ROLLS } from '../../rules/catalog.ts'
import { buildDesignAndSheet, type ConstructData } from '../../rules/kind.ts'
import { readPostedSheet, readPostedState, type DesignAndSheet } from '../../rules/posted-record.ts'
import type { ChangeDescription } from '../changes.ts'
import type { Command } from '../command.ts'
import { assertAffordable, chargeCrafter } from '../crafters/payments.ts'
import { listOwnCrafters, selectWorker } from '../crafters/select.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { assertCapacity, assertSizeLimits } from './limits.ts'
import { linkNewConstruct, readOwnerId, relabelMaster, revealOwner } from './people.ts'
import { listTargetKeys } from './target.ts'

export interface ConstructDraft extends NewLabels {
  kind: string
  design: object
  state?: object
  crafter?: string
  count?: number
  /** These two are those of a fetched record, and are not validated yet. */
  id?: unknown
  sheet?: unknown
}

export interface DraftBatch {
  items: ConstructDraft[]
}

export interface SavedConstruct extends ConstructView, Pick<DesignAndSheet, 'ruleDifferences'> {
  items?: ConstructView[]
}

type DraftData = ConstructData & DesignAndSheet

/** Applies the defaults to the labels of a new construct. `pointer` locates them in the request. */
export function readLabels(
  unit: UnitOfWork,
  actor: Actor,
  input: NewLabels,
  pointer: string,
): Labels {
  const { player } = actor
  const { name, owner = null, notes = null, gmNotes = null, hidden = false, masked = false } = input
  const externalId = input.externalId?.trim() ?? null
  // A record that a player fetched has these fields too, so only a non-default value is rejected.
  const gmOnlyFields = player && {
    gmNotes: gmNotes !== null,
    // A conflict would otherwise reveal a hidden construct's.
    externalId: externalId !== null,
    hidden,
    masked,
    owner:
      owner !== null &&
      owner !== player.name &&
      unit.campaign.players.findByName(owner, 'listed', `${pointer}/owner`)?.id !== player.id,
  }
  for (const [field, isSet] of Object.entries(gmOnlyFields ?? {})) {
    if (isSet) throw createForbiddenError(`Only a GM may set \`${field}\`.`, `${pointer}/${field}`)
  }
  const crafterPlayerId = input.owner === undefined ? actor.crafter?.playerId : undefined
  const ownerId =
    player?.id ?? crafterPlayerId ?? readOwnerId(unit, actor, owner, `${pointer}/owner`)
  return {
    name,
    notes,
    gmNotes,
    ownerId,
    hidden,
    masked,
    tags: readTags(input.tags),
    externalId,
    imageUrl: readImageUrl(input.imageUrl ?? null, `${pointer}/imageUrl`),
    location: input.location?.trim() ?? null,
    metadata: mergeMetadata({}, input.metadata ?? null, `${pointer}/metadata`),
  }
}

export function addConstruct(
  unit: UnitOfWork,
  actor: Actor,
  labels: Labels & { archived?: boolean },
  { design, sheet, state }: ConstructData,
  description?: ChangeDescription,
): Construct {
  const { now } = unit
  const construct = {
    id: generateId(),
    kind: sheet.kind,
    ...labels,
    design,
    sheet,
    state: relabelMaster(unit.campaign, actor, state),
    ...linkNewConstruct(unit, actor, { design, sheet, state }),
    archived: labels.archived ?? false,
    version: 1,
    createdAt: now,
    updatedAt: now,
  }
  assertCapacity(unit.campaign, 1)
  assertSizeLimits(construct)
  revealOwner(unit, construct)
  unit.createConstruct(construct, description)
  return construct
}

/** Returns the construct in this campaign that `draft` is a fetched record of. */
function findOriginal(unit: UnitOfWork, { id }: ConstructDraft): Construct | undefined {
  return typeof id === 'string' ? unit.findConstruct(id) : undefined
}

/** A fetched record has the original's `externalId`, which a player's copy, or one beside the original, cannot have. */
export function readDraftExternalId(
  unit: UnitOfWork,
  actor: Actor,
  draft: ConstructDraft,
): string | null {
  const { id, externalId = null } = draft
  const isInherited =
    actor.role === 'gm' ? externalId === findOriginal(unit, draft)?.externalId : id !== undefined
  return isInherited ? null : externalId
}

/** Returns undefined unless a GM posts a sheet. One whose original has another design is obsolete. */
function readWholeRecord(
  unit: UnitOfWork,
  actor: Actor,
  draft: ConstructDraft,
): DraftData | undefined {
  if (actor.role !== 'gm' || draft.sheet === undefined || draft.sheet === null) return undefined
  const original = findOriginal(unit, draft)
  if (
    original &&
    isDeepStrictEqual(original.sheet, draft.sheet) &&
    !isDeepStrictEqual(original.design, draft.design)
  )
    return undefined
  const kind = getKind(draft)
  const context = getRulebook(kind.system, unit.campaign).createContext()
  const built = readPostedSheet(kind, draft.design, draft.sheet, context)
  const state = readPostedState(kind, built.sheet, draft.state)
  return { ...built, state: original ? state : (kind.detachState?.(state) ?? state) }
}

function readDesignAndState(unit: UnitOfWork, actor: Actor, draft: ConstructDraft): DraftData {
  const kind = getKind(draft)
  assertGmFieldsAllowed(unit.campaign, actor, kind.schemas.design, draft.design, '/design')
  const context = getRulebook(kind.system, unit.campaign).createContext()
  const { design, sheet } = prefixErrorPointers('/design', () =>
    buildDesignAndSheet(kind, draft.design, context),
  )
  if (actor.role !== 'gm')
    prefixErrorPointers('/design', () => kind.assertCreatable?.(design, context.tables))

  const initialState = kind.createInitialState(sheet)
  const { state: overrides } = draft
  if (!overrides) return { design, sheet, state: initialState }
  const state = prefixErrorPointers('/state', () =>
    kind.overrideState(sheet, initialState, overrides),
  )
  if (actor.role !== 'gm' && !isDeepStrictEqual(state, initialState)) {
    throw createForbiddenError('Only a GM may set `state`. Omit it.', '/state')
  }
  return { design, sheet, state }
}

/** A player who has a crafter makes a construct only by its roll or project, or by paying its price. */
function selectCreator(unit: UnitOfWork, actor: Actor, draft: ConstructDraft): Actor {
  const kind = getKind(draft)
  const roll = ROLLS.find(({ creates }) => creates?.kind === kind)
  if (roll && listOwnCrafters(unit.campaign, actor).length > 0) {
    throw createForbiddenError(
      `A player who has a crafter cannot save a construct directly. Send POST /v1/${roll.path} with \`saveAs\`, or order a project.`,
    )
  }
  return selectWorker(unit.campaign, actor, { system: kind.system, crafting: kind }, draft.crafter)
}

/** Adds a construct to the next event. The pointers of its errors are relative to `draft`. */
export function saveDraft(unit: UnitOfWork, actor: Actor, draft: ConstructDraft): SavedConstruct {
  const creator = selectCreator(unit, actor, draft)
  const { crafter } = creator
  const externalId = readDraftExternalId(unit, actor, draft)
  const labels = readLabels(unit, creator, { hidden: crafter?.hidden, ...draft, externalId }, '')
  const { ruleDifferences, ...data } =
    readWholeRecord(unit, creator, draft) ?? readDesignAndState(unit, creator, draft)
  if (crafter) {
    const price = getKind(draft).getPrice?.(data.sheet) ?? {}
    assertAffordable(crafter, price)
    chargeCrafter(unit, crafter.id, price)
  }
  const construct = addConstruct(unit, creator, labels, data, describeCreation(labels))
  return { ...serializeConstruct(construct, actor, unit.campaign.players), ruleDifferences }
}

export function describeCreation({ name }: { name: string }): ChangeDescription {
  return { summary: `${name} joined the campaign` }
}

function listOriginalKeys({ id }: ConstructDraft): EntityKey[] {
  return typeof id === 'string' ? listTargetKeys({ constructId: id }) : []
}

export const SAVES_ONE_DRAFT = {
  minimumRole: 'player',
  listKeys: listOriginalKeys,
  locateExternalId: (): string => '/externalId',
} as const

export const SAVES_DRAFT_BATCH = {
  minimumRole: 'player',
  listKeys: ({ items }: DraftBatch): EntityKey[] => items.flatMap(listOriginalKeys),
  locateExternalId: ({ items }: DraftBatch, externalId: string): string =>
    `/items/${items.findLastIndex((draft) => draft.externalId?.trim() === externalId)}/externalId`,
} as const

export const createConstruct: Command<ConstructDraft, SavedConstruct> = {
  ...SAVES_ONE_DRAFT,
  execute(unit, actor, draft) {
    const construct = saveDraft(unit, actor, draft)
    unit.appendEvent({ type: 'construct.created' })
    return construct
  },
}

export const createConstructs: Command<DraftBatch, { items: SavedConstruct[] }> = {
  ...SAVES_DRAFT_BATCH,
  execute(unit, actor, { items: drafts }) {
    const items = drafts.map((draft, index) =>
      prefixErrorPointers(`/items/${index}`, () => saveDraft(unit, actor, draft)),
    )
    unit.appendEvent({ type: 'construct.created' })
    return { items }
  },
}
