/**
 * The export format: JSON Lines, each `{ type, data, crc }`. The campaign comes first, then its
 * players, crafters, projects and constructs, then each event followed by its changes, and last a line that counts them.
 */
import { crc32 } from 'node:zlib'
import { Type, type Static } from 'typebox'
import type { JsonObject } from '../../common/merge-patch.ts'
import { Id, Timestamp, Counter, Seq } from '../../common/scalars.ts'
import {
  defineEnum,
  defineInteger,
  defineList,
  defineNullable,
  defineStrictObject,
  defineText,
} from '../../common/schema.ts'
import { CampaignSettings } from '../../model/campaign.ts'
import {
  defineKindUnion,
  getConstructProperties,
  State,
  defineKindId,
} from '../../model/construct-schemas.ts'
import type { Construct, ConstructView } from '../../model/construct.ts'
import { StoredCrafter } from '../../model/crafter.ts'
import { AnyEvent, ChangedFields } from '../../model/event-schemas.ts'
import { ENTITY_TYPES, TRANSITIONS } from '../../model/event.ts'
import { Player } from '../../model/player.ts'
import { Project } from '../../model/project.ts'
import { SYSTEMS } from '../../rules/catalog.ts'

const GameTime = defineInteger(0, Number.MAX_SAFE_INTEGER)
const Patch = Type.Optional(Type.Unsafe<JsonObject>({ type: 'object' }))
const {
  gameTime: _gameTime,
  constructs: _constructs,
  crafters: _crafters,
  projects: _projects,
  ...EVENT_FIELDS
} = AnyEvent.properties

export type ExportedConstruct = ConstructView &
  Pick<Construct, 'creatorId' | 'masterId'> & {
    /** Set if the owner is hidden, because a listed player may have the same name. */
    ownerId?: string
  }
const ExportedConstruct = defineKindUnion<ExportedConstruct>('ExportedConstruct', (kind) => ({
  ...getConstructProperties(kind),
  ownerId: Type.Optional(Id),
  creatorId: defineNullable(Id),
  masterId: defineNullable(Id),
}))

export const LINE_TYPES = [
  'campaign',
  'player',
  'crafter',
  'project',
  'construct',
  'event',
  'change',
  'end',
] as const
export type LineType = (typeof LINE_TYPES)[number]

export const LINE_SCHEMAS = {
  campaign: defineStrictObject({
    format: Counter,
    ...CampaignSettings.properties,
    externalGmRole: Type.Optional(CampaignSettings.properties.externalGmRole),
    archived: Type.Optional(CampaignSettings.properties.archived),
    houseRules: defineStrictObject(Object.fromEntries(SYSTEMS.map(({ id }) => [id, Patch]))),
    gameTime: GameTime,
    createdAt: Timestamp,
  }),
  player: Player,
  crafter: StoredCrafter,
  project: Project,
  construct: ExportedConstruct,
  event: defineStrictObject({
    ...EVENT_FIELDS,
    gameTime: GameTime,
    gameTimeBefore: defineNullable(GameTime),
    actorKey: Type.String({ maxLength: 800 }),
    tokenId: defineNullable(Id),
    secretTo: defineNullable(Type.String({ maxLength: 400 })),
    dailyKey: defineNullable(Type.String({ maxLength: 40 })),
    changeCount: Seq,
  }),
  change: defineStrictObject({
    entityType: defineEnum(ENTITY_TYPES),
    entityId: Id,
    name: Type.String(),
    version: defineNullable(Counter),
    state: defineNullable(State),
    labels: Type.Optional(
      defineStrictObject({
        kind: defineKindId(),
        ownerId: defineNullable(Id),
        tags: defineList(defineText()),
      }),
    ),
    transition: Type.Optional(defineEnum(TRANSITIONS)),
    hidden: Type.Boolean(),
    wasHidden: Type.Boolean(),
    masked: Type.Boolean(),
    changedFields: ChangedFields,
    summary: Type.String(),
    dice: AnyEvent.properties.dice,
    result: AnyEvent.properties.result,
    /** The construct that the change deleted, unless that was undone. */
    deleted: Type.Optional(ExportedConstruct),
  }),
  end: defineStrictObject({
    constructs: Seq,
    events: Seq,
    crafters: Type.Optional(Seq),
    projects: Type.Optional(Seq),
  }),
}

export type LineData<Line extends LineType> = Static<(typeof LINE_SCHEMAS)[Line]>

export function encodeLine(type: string, data: unknown): string {
  const json = JSON.stringify(data)
  return `{"type":"${type}","data":${json},"crc":${crc32(json)}}\n`
}

export const formatLine: <Line extends LineType>(type: Line, data: LineData<Line>) => string =
  encodeLine
