/** What each role may see. Every construct in a response is filtered here. */
import { createForbiddenError } from '../common/domain-error.ts'
import { pickProperties } from '../common/records.ts'
import { getKind } from '../rules/catalog.ts'
import type { Actor } from './actor.ts'
import type { CampaignView } from './campaign.ts'
import type {
  Construct,
  ConstructView,
  MaskedConstructView,
  StoredConstruct,
  SummaryFields,
} from './construct.ts'
import type { Player, PlayerDirectory } from './player.ts'

export type Reader = Pick<Actor, 'role' | 'playerIds'>

export const VIEWER: Reader = { role: 'viewer' }

export type PlayerView = Pick<Player, 'id' | 'name' | 'hidden'> &
  Partial<Pick<Player, 'externalId'>>

export function canReadSecrets(reader: Reader): boolean {
  return reader.role === 'gm'
}

/** The role `public` gets only the fields that are listed for it, so a new field is withheld. */
export function isPublic(reader: Reader): boolean {
  return reader.role === 'public'
}

export const PUBLIC_FIELDS = [
  'id',
  'kind',
  'name',
  'tags',
  'imageUrl',
  'hidden',
  'masked',
  'archived',
  'version',
  'createdAt',
  'updatedAt',
] as const
const PUBLIC_LIST_PARAMETERS = new Set([
  'kind',
  'status',
  'tag',
  'type',
  'material',
  'q',
  'archived',
  'sort',
  'includeTotal',
  'view',
  'format',
  'limit',
  'cursor',
])

/** Rejects a parameter of the list of constructs that would reveal a field that `reader` may not see. */
export function assertQueryAllowed(query: object, reader: Reader): void {
  const name =
    isPublic(reader) && Object.keys(query).find((key) => !PUBLIC_LIST_PARAMETERS.has(key))
  if (name)
    throw createForbiddenError(`The role public may not send \`${name}\`. Omit it.`, `/${name}`)
}

export function redactCampaign(campaign: CampaignView, reader: Reader): CampaignView {
  if (!isPublic(reader)) return campaign
  const fields = pickProperties(campaign, [
    'id',
    'name',
    'playersGiveDice',
    'archived',
    'gameTime',
    'lastSeq',
    'createdAt',
  ])
  return { ...fields, externalId: null, externalGmRole: null }
}

export function isMaskedFor({ masked }: { masked: boolean }, reader: Reader): boolean {
  return masked && !canReadSecrets(reader)
}

export function assertUnmasked(construct: Construct, reader: Reader): void {
  if (!isMaskedFor(construct, reader)) return
  throw createForbiddenError(
    `${construct.name} is masked, so only a GM may read what follows from its figures.`,
  )
}

/** `externalId` and `metadata` are withheld, because a spreadsheet's columns often state the design. */
function maskConstruct(
  construct: SummaryFields,
  owner: string | null,
  reader: Reader,
): MaskedConstructView {
  return {
    ...pickProperties(construct, PUBLIC_FIELDS),
    masked: true,
    state: { status: construct.state.status },
    notes: null,
    externalId: null,
    location: isPublic(reader) ? null : construct.location,
    metadata: {},
    owner,
  }
}

export function redactSummary(construct: SummaryFields): SummaryFields & { owner: null } {
  const state = construct.masked
    ? { status: construct.state.status }
    : getKind(construct).redactor.redactState(construct.state)
  return {
    ...pickProperties(construct, PUBLIC_FIELDS),
    state,
    externalId: null,
    location: null,
    owner: null,
  }
}

function redactConstruct(
  construct: SummaryFields & Pick<Construct, 'design' | 'sheet'>,
): ConstructView {
  const { redactor } = getKind(construct)
  return {
    ...redactSummary(construct),
    design: redactor.redactDesign(construct.design),
    sheet: redactor.redactSheet(construct.sheet),
    notes: null,
    metadata: {},
  }
}

/** Equal for any two readers who may see the same events. */
export function getAudienceKey(reader: Reader): string {
  return `${reader.role} ${reader.playerIds?.join()}`
}

export function isVisible({ hidden }: { hidden: boolean }, reader: Reader): boolean {
  return !hidden || canReadSecrets(reader)
}

export function serializePlayer(
  { id, name, externalId, hidden }: Player,
  reader: Reader,
): PlayerView {
  return { id, name, externalId: canReadSecrets(reader) ? externalId : undefined, hidden }
}

export function getOwnerName(players: PlayerDirectory, ownerId: string | null): string | null {
  return players.findById(ownerId)?.name ?? null
}

/** `construct` must not be masked for `reader`, as none is that they may change. */
export function serializeConstruct(
  construct: Construct,
  reader: Reader,
  players: PlayerDirectory,
): ConstructView {
  if (isMaskedFor(construct, reader)) throw new Error(`Construct ${construct.id} is masked.`)
  if (isPublic(reader)) return redactConstruct(construct)
  const {
    id,
    kind,
    name,
    design,
    sheet,
    state,
    notes,
    tags,
    externalId,
    imageUrl,
    location,
    metadata,
    createdAt,
    hidden,
    masked,
    archived,
    version,
    updatedAt,
  } = construct
  const owner = getOwnerName(players, construct.ownerId)
  const gmNotes = canReadSecrets(reader) ? construct.gmNotes : undefined
  return {
    id,
    kind,
    name,
    design,
    sheet,
    state,
    notes,
    tags,
    externalId,
    imageUrl,
    location,
    metadata,
    createdAt,
    hidden,
    masked,
    archived,
    version,
    updatedAt,
    gmNotes,
    owner,
  }
}

/** As `serializeConstruct`, from JSON text to the parts of JSON text. `gmNotes` is omitted if it is undefined. */
export function serializeStoredConstruct(
  {
    json,
    ownerId,
    gmNotes,
    masked,
  }: Pick<StoredConstruct, 'json' | 'ownerId' | 'masked'> & Partial<StoredConstruct>,
  reader: Reader,
  players: PlayerDirectory,
): string[] {
  const owner = isPublic(reader) ? null : getOwnerName(players, ownerId)
  if (isMaskedFor({ masked }, reader))
    return [JSON.stringify(maskConstruct(JSON.parse(json), owner, reader))]
  if (isPublic(reader)) {
    const construct = JSON.parse(json)
    return [JSON.stringify(construct.sheet ? redactConstruct(construct) : redactSummary(construct))]
  }
  const lastFields = JSON.stringify({
    gmNotes: canReadSecrets(reader) ? gmNotes : undefined,
    owner,
  })
  return [json.slice(0, -1), `,${lastFields.slice(1)}`]
}
