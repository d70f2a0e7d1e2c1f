import {
  createConflictError,
  createInvalidFieldError,
  createNotFoundError,
  createCapacityError,
} from '../../common/domain-error.ts'
import { assertVisibleName, normalizePersonName } from '../../common/names.ts'
import type { Actor, TokenRole } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import {
  buildProvenance,
  serializeCreator,
  type Creator,
  type Provenance,
} from '../../model/provenance.ts'
import { generateToken, type Token } from '../../model/token.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import type { Command } from '../command.ts'
import { registerPlayer, resolvePlayer } from '../players/identify.ts'

const MAX_TOKENS = 1000

interface TokenView extends Pick<Token, 'id' | 'name' | 'role' | 'expiresAt' | 'createdAt'> {
  createdBy: Creator
}

function serializeToken(token: Token, { players }: Campaign): TokenView {
  const { id, role, expiresAt, createdAt } = token
  const name = players.findById(token.playerId)?.name ?? token.name
  return {
    id,
    name,
    role,
    expiresAt,
    createdAt,
    createdBy: serializeCreator(token),
  }
}

function parseExpiry(text: string): string {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:[T ].*(?:Z|[+-]\d\d:?\d\d))?$/i.exec(text) ?? []
  // Date would read 31 February as a day in March.
  const isValidDay = day && new Date(day).toJSON()?.startsWith(day)
  const expiry = new Date(text)
  if (isValidDay && expiry.getTime() > Date.now() && expiry.getUTCFullYear() <= 9999)
    return expiry.toISOString()
  const detail = `\`expiresAt\` (${text}) must be a future time with a time zone, such as 2030-01-31T18:00:00Z.`
  throw createInvalidFieldError('/expiresAt', detail)
}

export async function listTokens(
  store: Store,
  { campaign }: CampaignContext,
): Promise<{ items: TokenView[] }> {
  return {
    items: (await store.tokens.list(campaign.id)).map((token) => serializeToken(token, campaign)),
  }
}

export const issueToken: Command<
  { name: string; role: TokenRole; expiresAt?: string | null },
  TokenView & { token?: string }
> = {
  minimumRole: 'gm',
  isOpenWhenArchived: () => true,
  async executeExclusively(unit, actor, { name, role, expiresAt = null }, store) {
    assertVisibleName(name, '/name')
    const campaignId = unit.campaign.id
    const tokens = await store.tokens.list(campaignId)
    if (tokens.length >= MAX_TOKENS) {
      throw createCapacityError(MAX_TOKENS, 'tokens', 'Revoke some first.')
    }
    const player = role === 'player' ? resolvePlayer(unit, name, '/name') : undefined
    if (player) registerPlayer(unit, { ...player, hasToken: true, hidden: false })
    const { token, secret } = generateToken({
      campaignId,
      name: normalizePersonName(name),
      role,
      playerId: player?.id ?? null,
      ...buildProvenance(actor, tokens),
      expiresAt: expiresAt === null ? null : parseExpiry(expiresAt),
    })
    unit.writes.push({ type: 'save-token', token })
    return { ...serializeToken(token, unit.campaign), token: secret }
  },
  redactResult: ({ token: _secret, ...result }) => result,
}

/** Whether `entity` descends from `tokenId` other than through the caller's own token, which is spared. */
function isDescendant(entity: Provenance & { id: string }, tokenId: string, actor: Actor): boolean {
  const lineage = [entity.id, ...entity.issuerIds]
  return lineage.find((id) => id === tokenId || id === actor.tokenId) === tokenId
}

/** Returns when the last GM token in `tokens` expires, in epoch milliseconds, or -Infinity if there is none. */
function computeGmExpiry(tokens: Token[]): number {
  return Math.max(
    ...tokens
      .filter(({ role }) => role === 'gm')
      .map(({ expiresAt }) => (expiresAt === null ? Infinity : Date.parse(expiresAt))),
  )
}

function assertGmRemains(tokens: Token[], revokedTokens: Token[]): void {
  const remainingTokens = tokens.filter((token) => !revokedTokens.includes(token))
  if (computeGmExpiry(remainingTokens) >= computeGmExpiry(revokedTokens)) return
  const detail =
    "This would revoke the campaign's last GM token to expire, which only the operator may do. First issue another that expires no earlier, or never."
  throw createConflictError('last-gm-token', detail)
}

export const revokeToken: Command<{ tokenId: string; cascade?: boolean }> = {
  minimumRole: 'gm',
  isOpenWhenArchived: () => true,
  async executeExclusively(unit, actor, { tokenId, cascade }, store) {
    const tokens = await store.tokens.list(unit.campaign.id)
    const target = tokens.find(({ id }) => id === tokenId)
    if (!target) throw createNotFoundError('token')
    const revoked = cascade
      ? tokens.filter((token) => isDescendant(token, tokenId, actor))
      : [target]
    if (actor.tokenId !== null) assertGmRemains(tokens, revoked)
    for (const { id } of revoked) unit.writes.push({ type: 'delete-token', id })
    for (const webhook of cascade ? await store.webhooks.list(unit.campaign.id) : []) {
      if (isDescendant(webhook, tokenId, actor))
        unit.writes.push({ type: 'delete-webhook', id: webhook.id })
    }
    return {}
  },
}
