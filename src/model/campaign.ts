import { Type, type Static } from 'typebox'
import { Id, Timestamp } from '../common/paging.ts'
import {
  defineNullable,
  defineStrictObject,
  defineText,
  describeSchema,
  setSchemaTitle,
} from '../common/schema.ts'
import { createDuration, Duration } from '../rules/units/duration.ts'
import type { CrafterDirectory } from './crafter.ts'
import type { PlayerDirectory } from './player.ts'

export const CampaignSettings = Type.Object({
  name: defineText(),
  externalId: defineNullable(
    defineText(),
    'Your own id for it, such as a Discord server. It is unique.',
  ),
  externalGmRole: defineNullable(
    defineText(),
    'Your own id for its GMs, such as a Discord role. It grants nothing in the API.',
  ),
  playersGiveDice: Type.Boolean({
    description:
      'Whether players may send the fields marked `x-gm-decides`, such as `rolls`, `modifier` and `adjustments`. The default is false.',
  }),
  archived: Type.Boolean({
    description:
      'An archived campaign is read-only, except for its tokens. A GM can still delete it, or set this to false.',
  }),
})
export type CampaignSettings = Static<typeof CampaignSettings>

/** The fields of a campaign that a command may change. */
export interface CampaignFields extends CampaignSettings {
  /** A merge patch for each system, by system id. It stays JSON text, which keys the rulebook cache. */
  houseRules: string
  gameTime: number
}

export interface CampaignRecord extends CampaignFields {
  id: string
  format: number
  /** Null until a backup of the campaign is restored, and new after each restore. */
  epoch: string | null
  revision: number
  lastSeq: number
  importedSeq: number
  constructCount: number
  playersRevision: string | null
  craftersRevision: string | null
  createdAt: string
}

export interface Campaign extends CampaignRecord {
  players: PlayerDirectory
  crafters: CrafterDirectory
}

export const CampaignView = setSchemaTitle(
  'Campaign',
  defineStrictObject({
    id: Id,
    ...CampaignSettings.properties,
    gameTime: describeSchema(Duration, 'The game time since the campaign began.'),
    lastSeq: Type.Integer({ description: 'The `seq` of its latest event; 0 before the first.' }),
    createdAt: Timestamp,
  }),
)
export type CampaignView = Static<typeof CampaignView>

export const CreatedCampaign = setSchemaTitle(
  'FoundedCampaign',
  defineStrictObject({
    ...CampaignView.properties,
    token: Type.String({ description: 'Its first GM token, which is not stored.' }),
  }),
)
export type CreatedCampaign = Static<typeof CreatedCampaign>

export const DELETION_RETENTION_DAYS = 30

export const DeletedCampaign = setSchemaTitle(
  'DeletedCampaign',
  defineStrictObject({
    id: Id,
    name: CampaignSettings.properties.name,
    externalId: defineNullable(defineText(), 'The one that it had. Another campaign may take it.'),
    constructCount: Type.Integer(),
    createdAt: Timestamp,
    deletedAt: Timestamp,
    purgeAt: describeSchema(Timestamp, 'After this time, it is deleted permanently.'),
  }),
)
export type DeletedCampaign = Static<typeof DeletedCampaign>

export function serializeCampaign(campaign: CampaignRecord): CampaignView {
  const { id, name, externalId, externalGmRole, playersGiveDice, archived, lastSeq, createdAt } =
    campaign
  const gameTime = createDuration(campaign.gameTime)
  return {
    id,
    name,
    externalId,
    externalGmRole,
    playersGiveDice,
    archived,
    gameTime,
    lastSeq,
    createdAt,
  }
}
