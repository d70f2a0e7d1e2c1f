import type { FastifyReply, FastifyRequest } from 'fastify'
import { Type, type TObject, type TProperties } from 'typebox'
import { sendWithEtag } from '../etags.ts'
import { FormatParameter, type Format } from '../replies.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import type { Card } from '../../rules/card.ts'
import { defineStrictObject, setSchemaTitle, toPascalCase } from '../../common/schema.ts'
import type { RuleContext, System } from '../../rules/system.ts'
import { formatSigned } from '../../common/format.ts'
import { Breakdown, type Step } from '../../rules/calculation-trace.ts'

export const VIEW_PARAMETERS = {
  explain: Type.Optional(Type.Boolean({ description: 'Adds the `breakdown` of every number.' })),
  format: FormatParameter,
}

export interface ViewQuery {
  explain?: boolean
  format?: Format
}

/** Applies the house rules of the request's campaign, if it has one. */
export function createRuleContext(request: FastifyRequest, system: System): RuleContext {
  const campaign = request.authContext?.campaign
  return getRulebook(system, campaign).createContext((request.query as ViewQuery).explain)
}

/** Defines the schema of a response that supports `explain`. `id` is in kebab-case. */
export function defineExplainable(id: string, properties: TProperties): TObject {
  return setSchemaTitle(
    toPascalCase(id),
    defineStrictObject({ ...properties, breakdown: Type.Optional(Breakdown) }),
  )
}

function formatStep({ label, value, houseRules = [] }: Step): string {
  const marks = houseRules.map(
    ({ printed }) => ` [house rule; printed: ${JSON.stringify(printed)}]`,
  )
  return `${formatSigned(value)} ${label}${marks.join('')}`
}

export function addBreakdownSection(card: Card, breakdown: Breakdown | undefined): Card {
  if (!breakdown) return card
  const lines = Object.entries(breakdown).map(
    ([figure, steps]) => `${figure}: ${steps.map(formatStep).join(', ')}`,
  )
  return { ...card, sections: [...card.sections, { title: 'Breakdown', lines }] }
}

/** The printed rules change only with a release, so any cache may store a response from them. */
export function sendCacheable(request: FastifyRequest, reply: FastifyReply, body: string): void {
  if (!request.authContext) reply.header('cache-control', 'public, max-age=3600')
  sendWithEtag(request, reply, body)
}
