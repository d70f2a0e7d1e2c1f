import { createHmac, hash, randomBytes } from 'node:crypto'
import { v7 as generateId } from 'uuid'
import type { TokenRole } from './actor.ts'
import type { Provenance } from './provenance.ts'

export interface Token extends Provenance {
  id: string
  campaignId: string
  hash: string
  name: string
  role: TokenRole
  playerId: string | null
  expiresAt: string | null
  createdAt: string
}

export function generateSecret(): string {
  return `gw_${randomBytes(32).toString('base64url')}`
}

/** Unpredictable without both arguments. `salt` must come from `generateSecret`. */
export function deriveSecret(salt: string, key: string): string {
  return `gw_${createHmac('sha256', key).update(salt).digest('base64url')}`
}

/** A secret is 256 random bits, so a fast hash is as safe as a slow one. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret)
}

/** `secret` is returned to the caller once. Only `token` is stored. */
export function generateToken(
  fields: Omit<Token, 'id' | 'hash' | 'createdAt'>,
  secret = generateSecret(),
): {
  token: Token
  secret: string
} {
  const createdAt = new Date().toISOString()
  return { token: { ...fields, id: generateId(), hash: hashSecret(secret), createdAt }, secret }
}
