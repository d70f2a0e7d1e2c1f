import type { FastifyRequest } from 'fastify'
import type { Credentials } from '../application/authenticator.ts'
import { createInvalidFieldError, DomainError } from '../common/domain-error.ts'
import { assertVisibleName, normalizePersonName } from '../common/names.ts'
import { MAX_NAME_LENGTH } from '../common/schema.ts'
import { hashSecret } from '../model/token.ts'

/** A request before validation, when a parameter may be repeated. */
export type RawRequest = FastifyRequest<{
  Params: Record<string, string | undefined>
  Querystring: Partial<Record<'access_token' | 'campaign', string | string[]>>
  Headers: { 'acting-as'?: string; 'acting-as-id'?: string }
}>

export function createTokenRequiredError(): DomainError {
  return new DomainError('token-required', 'Send a token, as "Authorization: Bearer <token>".')
}

/** Removes `access_token` from the query, so that no handler reads it as input. */
function extractToken({ headers, query }: RawRequest): { secret: string; isInUrl: boolean } {
  const urlToken = query.access_token
  if (urlToken !== undefined) delete query.access_token
  if (headers.authorization === undefined) {
    if (urlToken === undefined) throw createTokenRequiredError()
    return { secret: String(urlToken), isInUrl: true }
  }
  const [, secret] = /^Bearer +(\S+)$/i.exec(headers.authorization) ?? []
  if (secret && urlToken === undefined) return { secret, isInUrl: false }
  throw new DomainError('invalid-token', 'Send one token, as "Authorization: Bearer <token>".')
}

function parseName(headerName: string, header: string | undefined): string | undefined {
  if (header === undefined) return undefined
  try {
    const name = /^[ -~]+$/.test(header) ? normalizePersonName(decodeURIComponent(header)) : ''
    if (name && name.length <= MAX_NAME_LENGTH && !name.includes('\0')) return name
  } catch {
    // Invalid percent-encoding gets the same error as any other invalid name.
  }
  throw createInvalidFieldError(
    `/${headerName}`,
    `${headerName} must be percent-encoded text of 1 to ${MAX_NAME_LENGTH} characters.`,
  )
}

/** The request has no token, and no header or parameter that requires one. */
export function isAnonymous({ headers, query }: RawRequest): boolean {
  return (
    (headers.authorization ??
      headers['acting-as'] ??
      headers['acting-as-id'] ??
      query.access_token ??
      query.campaign) === undefined
  )
}

export function readCredentials(request: RawRequest): Credentials {
  const { secret, isInUrl } = extractToken(request)
  const actingAs = parseName('Acting-As', request.headers['acting-as'])
  if (actingAs) assertVisibleName(actingAs, '/Acting-As')
  const actingAsId = parseName('Acting-As-Id', request.headers['acting-as-id'])
  if (actingAsId && !actingAs)
    throw createInvalidFieldError(
      '/Acting-As',
      "Acting-As-Id requires Acting-As, with the player's name.",
    )
  const campaignId = request.params.id ?? request.query.campaign
  return {
    tokenHash: hashSecret(secret),
    isInUrl,
    actingAs,
    actingAsId,
    campaignId: typeof campaignId === 'string' ? campaignId.toLowerCase() : undefined,
  }
}
