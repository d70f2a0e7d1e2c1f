/** Who created a token or a webhook. */
import { Type, type Static } from 'typebox'
import { Id } from '../common/scalars.ts'
import { defineNullable, defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import type { Actor } from './actor.ts'

export interface Provenance {
  /** The name of the token that created it. Null in format 1. */
  createdBy: string | null
  /** The token that created it, then the token that issued that one, and so on. */
  issuerIds: string[]
}

export const Creator = defineNullable(
  setSchemaTitle(
    'Creator',
    defineStrictObject({
      name: Type.String(),
      tokenId: defineNullable(Id, 'Null for the operator.'),
    }),
  ),
  'The token that created it. Null if it was created in format 1.',
)
export type Creator = Static<typeof Creator>

/** `tokens` are the campaign's. A revoked issuer is dropped, because it cannot be revoked again. */
export function buildProvenance(
  { name, tokenId }: Actor,
  tokens: (Provenance & { id: string })[],
): Provenance {
  const issuerIdsByToken = new Map(tokens.map(({ id, issuerIds }) => [id, issuerIds]))
  const issuerIds = tokenId === null ? [] : [tokenId, ...(issuerIdsByToken.get(tokenId) ?? [])]
  return { createdBy: name, issuerIds: issuerIds.filter((id) => issuerIdsByToken.has(id)) }
}

export function serializeCreator({ createdBy, issuerIds }: Provenance): Creator {
  return createdBy === null ? null : { name: createdBy, tokenId: issuerIds[0] ?? null }
}
