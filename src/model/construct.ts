import { getKind } from '../rules/catalog.ts'
import type { AnyState, ConstructData } from '../rules/kind.ts'
import { MAX_DURATION } from '../rules/units/duration.ts'
import type { Labels } from './labels.ts'

export const MAX_CONSTRUCTS = 10_000

export interface Construct extends ConstructData, Labels {
  id: string
  kind: string
  /** The player who made it. `design.creator` is only a name, which may be a character's. */
  creatorId: string | null
  /** The player behind `state.master`. If it is null, the owner speaks for the master. */
  masterId: string | null
  /** The default list omits it, and a clock step does not change it. */
  archived: boolean
  version: number
  createdAt: string
  updatedAt: string
}

/** The fields that the rules compute, or that follow from those. */
export const RULE_FIELDS = [
  'design',
  'sheet',
  'state',
  'archived',
  'creatorId',
  'masterId',
] as const

/** The fields of a construct that a response never includes as they are stored. */
export type PrivateFields = Pick<Construct, 'ownerId' | 'creatorId' | 'masterId' | 'gmNotes'>

export interface ConstructView extends Omit<Construct, keyof PrivateFields> {
  owner: string | null
  gmNotes?: string | null
}

export interface MaskedConstructView extends Omit<ConstructView, 'design' | 'sheet' | 'gmNotes'> {
  masked: true
}

export type ExternalIdHolder = Pick<Construct, 'id' | 'name' | 'externalId'>

/** The stored fields of a construct's summary view. */
export type SummaryFields = Omit<
  Construct,
  keyof PrivateFields | 'design' | 'sheet' | 'notes' | 'metadata'
>

/** A construct as it is read from the store, so that a response can include it unparsed. */
export interface StoredConstruct
  extends PrivateFields, Pick<Construct, 'id' | 'hidden' | 'masked' | 'version' | 'updatedAt'> {
  /** Every field except the private ones. */
  json: string
}

/** A restore of a backup makes `version` repeat with other contents, but not with the same `updatedAt`. */
export function formatVersionTag({
  version,
  updatedAt,
}: Pick<Construct, 'version' | 'updatedAt'>): string {
  return `${version}.${Date.parse(updatedAt).toString(36)}`
}

export function parseConstruct({
  json,
  ownerId,
  creatorId,
  masterId,
  gmNotes,
}: StoredConstruct): Construct {
  return Object.assign(JSON.parse(json), { ownerId, creatorId, masterId, gmNotes })
}

/** Returns `construct.state` after `seconds`, which is the same object if nothing changes. */
export function advanceConstructState(construct: Construct, seconds: number): AnyState {
  const { sheet, state, archived } = construct
  return archived ? state : getKind(construct).advanceState(sheet, state, seconds)
}

export function isTimeDependent(construct: Construct): boolean {
  return advanceConstructState(construct, MAX_DURATION) !== construct.state
}
