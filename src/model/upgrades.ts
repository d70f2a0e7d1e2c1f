/** The upgrades of stored documents. The database and the import of an older export share them. */
import { getOwnProperty, isObject, type JsonObject } from '../common/merge-patch.ts'
import { computeIndexKey } from '../common/normalize.ts'
import { CAMPAIGN_ENTITY_ID } from './event.ts'
import { deriveFormat1PlayerId } from './player.ts'

export interface EventDocument extends JsonObject {
  changes: JsonObject[]
}

/** Converts documents to the next format. An import validates them only afterwards. */
interface Upgrade {
  upgradeConstruct(construct: JsonObject): JsonObject
  upgradeEvent(event: EventDocument): EventDocument
  /** `result` is the response body that an idempotency record stores. */
  upgradeResult(result: JsonObject): JsonObject
}

const ADDED_FIELDS = {
  masked: false,
  archived: false,
  externalId: null,
  imageUrl: null,
  location: null,
  metadata: {},
}

function derivePlayerId(name: unknown): string | null {
  return typeof name === 'string' ? deriveFormat1PlayerId(name) : null
}

/** Changes `value` only if it is a construct. */
function addFields(value: JsonObject): JsonObject {
  return 'hidden' in value && 'sheet' in value ? { ...value, ...ADDED_FIELDS } : value
}

/** Replaces the name in `owner` with an id. `before` is a whole construct if it has an `id`. */
function upgradeFormat1Fields(before: unknown): unknown {
  if (!isObject(before) || !('owner' in before)) return before
  const { owner, ...fields } = before
  const creatorId = derivePlayerId(getOwnProperty(fields.design, 'creator'))
  return {
    ...fields,
    ownerId: derivePlayerId(owner),
    ...('id' in before && { creatorId, masterId: null, ...ADDED_FIELDS }),
  }
}

/** Format 1 logs changes only to constructs, and only `gameTimeBefore` shows that the clock moved. */
const TO_FORMAT_2: Upgrade = {
  upgradeConstruct: (construct) => ({
    creatorId: null,
    masterId: null,
    ...ADDED_FIELDS,
    ...construct,
  }),
  upgradeEvent(event) {
    const addedFields = { changedFields: null, summary: '', dice: [], result: null, masked: false }
    const changes: JsonObject[] = event.changes.map(({ constructId, ...change }) => {
      return {
        entityType: 'construct',
        entityId: constructId,
        ...change,
        ...addedFields,
        before: upgradeFormat1Fields(change.before),
      }
    })
    if (event.gameTimeBefore !== null) {
      changes.unshift({
        ...addedFields,
        entityType: 'campaign',
        entityId: CAMPAIGN_ENTITY_ID,
        name: '',
        version: null,
        state: null,
        hidden: false,
        wasHidden: false,
        before: { gameTime: event.gameTimeBefore },
        changedFields: ['gameTime'],
      })
    }
    return { ...event, actorKey: computeIndexKey(String(event.by)), tokenId: null, changes }
  },
  upgradeResult(result) {
    const isTokenOrWebhook = 'role' in result || 'url' in result
    if (isTokenOrWebhook) return { ...result, createdBy: null }
    const upgraded = { ...addFields(result) }
    if (isObject(result.construct)) upgraded.construct = addFields(result.construct)
    if (Array.isArray(result.items)) upgraded.items = result.items.map(addFields)
    const event = result.event as { constructs: JsonObject[] } | undefined
    if (!event) return upgraded
    const constructs = event.constructs.map((construct) => ({ ...construct, changedFields: null }))
    return { ...upgraded, event: { ...event, constructs } }
  },
}

/** The upgrade at index `n - 1` converts format `n`. Each released format has a fixture in the tests. */
const UPGRADES = [TO_FORMAT_2]

export const FORMAT_VERSION = UPGRADES.length + 1

export function upgradeConstruct(construct: JsonObject, format: number): JsonObject {
  return UPGRADES.slice(format - 1).reduce(
    (document, step) => step.upgradeConstruct(document),
    construct,
  )
}

export function upgradeEvent(event: EventDocument, format: number): EventDocument {
  return UPGRADES.slice(format - 1).reduce((document, step) => step.upgradeEvent(document), event)
}

export function upgradeResult(result: JsonObject, format: number): JsonObject {
  return UPGRADES.slice(format - 1).reduce((document, step) => step.upgradeResult(document), result)
}
