import { Type, type TObject, type TProperties } from 'typebox'
import type { JsonObject } from '../common/merge-patch.ts'
import { Id, Timestamp, Counter } from '../common/scalars.ts'
import {
  defineNullable,
  defineStrictObject,
  defineTaggedUnion,
  defineText,
  MAX_NOTE_LENGTH,
  setSchemaTitle,
  toPascalCase,
} from '../common/schema.ts'
import { SYSTEMS } from '../rules/catalog.ts'
import type { Cost, CrafterData, CrafterRules } from '../rules/crafter.ts'
import type { System } from '../rules/system.ts'

export const MAX_CRAFTERS = 500

export interface Crafter extends CrafterData {
  system: string
  /** Null for a GM's own crafter. */
  playerId: string | null
  hidden: boolean
  notes: string | null
  version: number
  createdAt: string
  updatedAt: string
}

/** A campaign's crafters by id, oldest first. It is never changed in place, so requests can share it. */
export type CrafterDirectory = ReadonlyMap<string, Crafter>

/** The `result` of a change to a crafter. An undo replays `set` and `added` to compute the state. */
export interface CrafterOperation {
  /** The state after the change; null if the crafter was deleted. */
  state: JsonObject | null
  /** A merge patch over the state. */
  set?: JsonObject
  /** Negative for a payment. */
  added?: Cost
}

export type CrafterSystem = System & { crafters: CrafterRules }

export const CRAFTER_SYSTEMS = SYSTEMS.filter(
  (system): system is CrafterSystem => 'crafters' in system,
)

export function getCrafterSystem({ system }: Pick<Crafter, 'system'>): CrafterSystem {
  return CRAFTER_SYSTEMS.find(({ id }) => id === system)!
}

export const CrafterReference = Type.Optional(
  defineText(
    "In a campaign: the id or name of the crafter who acts and pays. A player's own is the default.",
  ),
)

export const CRAFTER_LABELS = {
  name: defineText('Unique in the campaign.'),
  player: defineNullable(defineText(), 'The player who uses it; null for a crafter of the GM.'),
  hidden: Type.Boolean({
    description: 'Only a GM sees a hidden crafter, or anything that it does.',
  }),
  notes: defineNullable(Type.String({ maxLength: MAX_NOTE_LENGTH })),
}

/** Defines a union with one member for each system, discriminated by `system`. */
export function defineCrafterUnion<T>(
  name: string,
  getProperties: (rules: CrafterRules) => TProperties,
): Type.TUnsafe<T> {
  const members = CRAFTER_SYSTEMS.map(({ id, crafters }): TObject => {
    const member = defineStrictObject({ system: Type.Literal(id), ...getProperties(crafters) })
    return setSchemaTitle(toPascalCase(id) + name, member)
  })
  return setSchemaTitle(name, defineTaggedUnion<T>('system', members))
}

export interface CrafterView extends JsonObject, Omit<Crafter, 'figures' | 'playerId'> {
  player: string | null
}

export const CrafterView = defineCrafterUnion<CrafterView>('Crafter', ({ figures, state }) => ({
  id: Id,
  ...CRAFTER_LABELS,
  ...figures.properties,
  state,
  version: Counter,
  createdAt: Timestamp,
  updatedAt: Timestamp,
}))

export const StoredCrafter = defineCrafterUnion<Crafter>('StoredCrafter', ({ figures, state }) => ({
  id: Id,
  name: CRAFTER_LABELS.name,
  playerId: defineNullable(Id),
  hidden: CRAFTER_LABELS.hidden,
  notes: CRAFTER_LABELS.notes,
  figures,
  state,
  version: Counter,
  createdAt: Timestamp,
  updatedAt: Timestamp,
}))
