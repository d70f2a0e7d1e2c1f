import { LRUCache } from 'lru-cache'
import { createForbiddenError, createNotFoundError, DomainError } from '../common/domain-error.ts'
import { isSharedRole, type Actor } from '../model/actor.ts'
import type { Campaign } from '../model/campaign.ts'
import { getNameScope, type Player, type PlayerDirectory } from '../model/player.ts'
import type { EntityKey, Snapshot } from '../model/snapshot.ts'
import { FORMAT_VERSION } from '../model/upgrades.ts'
import type { Store } from '../store/store.ts'
import { identifyPlayer } from './players/identify.ts'

type SnapshotToken = Snapshot['tokens'][number]

/** What a caller presents. None of it has been verified. */
export interface Credentials {
  tokenHash: string
  /** The token was in the URL, which only a shared role allows. */
  isInUrl?: boolean
  actingAs?: string
  actingAsId?: string
  /** The default is the token's campaign. */
  campaignId?: string
}

export interface AuthContext {
  credentials: Credentials
  actor: Actor
  /** Undefined for the operator. */
  token?: SnapshotToken
  /** Undefined only if the operator names no campaign. */
  campaignId?: string
  campaign?: Campaign
  /** Undefined, as is `campaign`, in a context from `recallContext`. */
  snapshot?: Snapshot
}

export interface CampaignContext extends AuthContext {
  campaign: Campaign
  snapshot: Snapshot
}

const OPERATOR = { id: null, name: 'Operator', role: 'gm' } as const

const EMPTY_SNAPSHOT: Snapshot = { tokens: [], constructs: [], idempotencyRecords: [] }

export function assertCampaignContext(
  context: AuthContext | null,
): asserts context is CampaignContext {
  if (!context?.campaign) throw createNotFoundError('campaign')
}

function assertCurrentFormat({ id, format }: Campaign): void {
  if (format === FORMAT_VERSION) return
  throw new DomainError(
    'database-unavailable',
    `Campaign ${id} is stored in format ${format}, and this instance serves format ${FORMAT_VERSION}. ` +
      'The operator must run the latest release on every instance.',
  )
}

function createInvalidTokenError(): DomainError {
  return new DomainError(
    'invalid-token',
    'The token is unknown, expired or revoked. Ask for a new one.',
  )
}

function buildPlayerActor(
  tokenId: string | null,
  player: Player | undefined,
  players: PlayerDirectory,
): Actor {
  if (!player) throw createInvalidTokenError()
  const playerIds = players.listAliases(player).map(({ id }) => id)
  return { tokenId, name: player.name, role: 'player', player, playerIds }
}

/** Without `players`, the actor has the right role but is not identified. */
function buildActor(
  { actingAs, actingAsId }: Credentials,
  token: SnapshotToken | undefined,
  players?: PlayerDirectory,
): Actor {
  const { id: tokenId, name, role } = token ?? OPERATOR
  if (actingAs === undefined) {
    if (role === 'bot')
      throw createForbiddenError("A bot's token must send Acting-As with every request.")
    return token?.playerId && players
      ? buildPlayerActor(tokenId, players.findById(token.playerId), players)
      : { tokenId, name, role }
  }
  if (role !== 'gm' && role !== 'bot')
    throw createForbiddenError("Only a GM's or a bot's token may send Acting-As.")
  return players
    ? buildPlayerActor(
        tokenId,
        identifyPlayer(players, getNameScope(role), actingAs, actingAsId),
        players,
      )
    : { tokenId, name: actingAs, role: 'player' }
}

/** `token` is undefined for the operator. `campaignId` is the campaign that the caller has access to. */
function buildContext(
  credentials: Credentials,
  token: SnapshotToken | undefined,
  campaignId: string | undefined,
  players?: PlayerDirectory,
): AuthContext {
  if (credentials.isInUrl && !isSharedRole(token?.role)) {
    const detail =
      "`access_token` accepts only a public or a viewer's token. Send this token in Authorization."
    throw new DomainError('invalid-token', detail)
  }
  if ((credentials.campaignId ?? campaignId) !== campaignId) throw createNotFoundError('campaign')
  if (credentials.actingAs !== undefined && campaignId === undefined) {
    throw createForbiddenError(
      "Acting-As requires a campaign. Send its GM's token, or its id as `campaign`.",
    )
  }
  return { credentials, actor: buildActor(credentials, token, players), token, campaignId }
}

/** Every read and every command is verified against a new snapshot, so that revocation is immediate. */
export class Authenticator {
  private readonly recentTokens = new LRUCache<string, SnapshotToken>({ max: 10_000 })
  private readonly store: Store
  private readonly isOperatorToken: (tokenHash: string) => boolean

  constructor(store: Store, isOperatorToken: (tokenHash: string) => boolean) {
    this.store = store
    this.isOperatorToken = isOperatorToken
  }

  /** The snapshot includes `keys`, which saves a read its own query. */
  async authenticate(credentials: Credentials, keys?: EntityKey[]): Promise<AuthContext> {
    const { tokenHash, campaignId } = credentials
    const needsSnapshot = !this.isOperatorToken(tokenHash) || campaignId !== undefined
    const snapshot = needsSnapshot
      ? await this.store.loadSnapshot({ campaignId, tokenHashes: [tokenHash], keys })
      : EMPTY_SNAPSHOT
    return this.verifyCredentials(credentials, snapshot)
  }

  /**
   * Identifies a token that was recently valid, without a query. That authorizes nothing: it only
   * selects a command's queue and rate limit, and the command's snapshot verifies the token.
   */
  recallContext(credentials: Credentials): AuthContext | undefined {
    const token = this.recentTokens.get(credentials.tokenHash)
    try {
      return token && buildContext(credentials, token, token.campaignId)
    } catch {
      // `authenticate` reports this error, unless the token has been revoked.
      return undefined
    }
  }

  /** `snapshot` must have been requested with `credentials.tokenHash`. */
  verifyCredentials(credentials: Credentials, snapshot: Snapshot): AuthContext {
    const { tokenHash } = credentials
    const { campaign } = snapshot
    const token = campaign && snapshot.tokens.find(({ hash }) => hash === tokenHash)
    if (token) {
      this.recentTokens.set(tokenHash, token)
    } else if (!this.isOperatorToken(tokenHash)) {
      this.recentTokens.delete(tokenHash)
      throw createInvalidTokenError()
    }
    const context = buildContext(
      credentials,
      token,
      token?.campaignId ?? campaign?.id,
      campaign?.players,
    )
    if (context.campaignId !== campaign?.id) throw createNotFoundError('campaign')
    if (campaign) assertCurrentFormat(campaign)
    return { ...context, campaign, snapshot }
  }
}
