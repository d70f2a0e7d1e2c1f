import { v7 as generateId } from 'uuid'
import { formatDifferences, listDifferences } from '../../common/differences.ts'
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { normalizeName } from '../../common/normalize.ts'
import { DEFAULT_PAGE_SIZE, slicePage } from '../../common/paging.ts'
import {
  serializeCampaign,
  type Campaign,
  type CampaignSettings,
  type CampaignView,
  type CreatedCampaign,
} from '../../model/campaign.ts'
import { PlayerDirectory } from '../../model/player.ts'
import { generateToken } from '../../model/token.ts'
import { FORMAT_VERSION } from '../../model/upgrades.ts'
import type { Store } from '../../store/store.ts'
import { computeContentVersion, type Command } from '../command.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

/** Excludes `lastSeq`, so that unrelated events do not fail a precondition. */
export function computeCampaignVersion({
  name,
  externalId,
  externalGmRole,
  playersGiveDice,
  archived,
  gameTime,
}: CampaignView): string {
  return computeContentVersion([
    name,
    externalId,
    externalGmRole,
    playersGiveDice,
    archived,
    gameTime.seconds,
  ])
}

export const TARGETS_CAMPAIGN = {
  minimumRole: 'gm',
  getVersion: ({ campaign }: UnitOfWork): string =>
    computeCampaignVersion(serializeCampaign(campaign)),
} as const

export function buildNewCampaign(
  settings: Pick<CampaignSettings, 'name'> & Partial<CampaignSettings>,
): Campaign {
  return {
    id: generateId(),
    externalId: null,
    externalGmRole: null,
    playersGiveDice: false,
    archived: false,
    houseRules: '{}',
    gameTime: 0,
    format: FORMAT_VERSION,
    epoch: null,
    revision: 0,
    lastSeq: 0,
    importedSeq: 0,
    constructCount: 0,
    playersRevision: null,
    craftersRevision: null,
    crafters: new Map(),
    players: new PlayerDirectory(),
    createdAt: new Date().toISOString(),
    ...settings,
  }
}

export function generateFirstToken(
  campaign: Campaign,
  secret?: string,
): ReturnType<typeof generateToken> {
  return generateToken(
    {
      campaignId: campaign.id,
      name: 'GM',
      role: 'gm',
      playerId: null,
      createdBy: 'Operator',
      issuerIds: [],
      expiresAt: null,
    },
    secret,
  )
}

/** Makes a new or imported campaign readable, and issues its first GM token. */
export async function publishCampaign(
  store: Store,
  campaign: Campaign,
  importedFormat?: number,
): Promise<CreatedCampaign> {
  const { token, secret } = generateFirstToken(campaign)
  await store.publishCampaign(campaign, token, { format: importedFormat })
  return { ...serializeCampaign(campaign), token: secret }
}

export async function listCampaigns(
  store: Store,
  {
    externalId,
    cursor,
    limit = DEFAULT_PAGE_SIZE,
  }: { externalId?: string; cursor?: string; limit?: number },
): Promise<{ items: CampaignView[]; nextCursor: string | null }> {
  const campaigns = await store.campaigns.list({ externalId, afterId: cursor, limit: limit + 1 })
  return slicePage(campaigns.map(serializeCampaign), limit, ({ id }) => id)
}

/** It is exclusive because only the commit can detect that `externalId` is taken. */
export const updateCampaign: Command<Partial<CampaignSettings>, CampaignView> = {
  ...TARGETS_CAMPAIGN,
  isOpenWhenArchived: ({ archived, ...others }) =>
    archived === false || Object.keys(others).length === 0,
  async executeExclusively(unit, _actor, settings) {
    const differences = listDifferences(
      serializeCampaign(unit.campaign),
      serializeCampaign({ ...unit.campaign, ...settings }),
    )
    if (differences.length > 0) {
      const summary = formatDifferences("The campaign's settings changed", differences)
      unit.updateCampaign(settings)
      unit.appendEvent({ type: 'campaign.updated', summary })
    }
    return serializeCampaign(unit.campaign)
  },
}

/** It is exclusive so that no command follows it in its batch. */
export const deleteCampaign: Command<{ confirm: string }> = {
  ...TARGETS_CAMPAIGN,
  isOpenWhenArchived: () => true,
  async executeExclusively(unit, _actor, { confirm }) {
    const { name } = unit.campaign
    if (normalizeName(confirm) !== normalizeName(name)) {
      throw createInvalidFieldError(
        '/confirm',
        `\`confirm\` must be the campaign's name, "${name}".`,
      )
    }
    unit.writes.push({ type: 'delete-campaign' })
    return {}
  },
}
