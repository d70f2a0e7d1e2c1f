import type { Readable } from 'node:stream'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import type { TSchema } from 'typebox'
import { getOwnProperty, isObject } from '../common/merge-patch.ts'
import { DomainError, createInvalidFieldError } from '../common/domain-error.ts'

export const BODY_LIMIT = 1024 * 1024

const utf8Decoder = new TextDecoder('utf-8', { fatal: true })

/**
 * Removes the headers that describe an empty body, so that Fastify selects no parser. Many clients
 * send a default Content-Type with every request.
 */
function ignoreEmptyBody(
  { raw }: FastifyRequest,
  _reply: FastifyReply,
  _payload: Readable,
  done: () => void,
): void {
  const { headers } = raw
  function finishCheck(byteCount: number): void {
    if (byteCount === 0) {
      delete headers['content-type']
      delete headers['content-length']
      delete headers['transfer-encoding']
    }
    done()
  }
  if (headers['transfer-encoding'] === undefined)
    finishCheck(Number(headers['content-length'] ?? 0))
  else if (raw.complete) finishCheck(raw.readableLength)
  // A chunked body is readable at its first byte or at its end.
  else raw.once('readable', () => finishCheck(raw.readableLength))
}

/** Rejects any request body except `{}` and `null`, which some clients send with every POST. */
function rejectBody(
  request: FastifyRequest,
  _reply: FastifyReply,
  done: (error?: Error) => void,
): void {
  const { body } = request
  const isEmpty =
    body === undefined || body === null || (isObject(body) && Object.keys(body).length === 0)
  if (isEmpty) done()
  else
    done(
      createInvalidFieldError(
        '',
        `${request.method} ${request.routeOptions.url} accepts no request body.`,
      ),
    )
}

export const OPTIONAL_KEYWORD = 'x-optional'

/** Returns a copy of the body `schema` for which an absent body means `{}`. */
export function markBodyOptional<T extends TSchema>(schema: T): T {
  return { ...schema, [OPTIONAL_KEYWORD]: true }
}

function fillBody(request: FastifyRequest, _reply: FastifyReply, done: () => void): void {
  request.body ??= {}
  done()
}

export function registerJsonParser(app: FastifyInstance): void {
  app.removeAllContentTypeParsers()
  app.addContentTypeParser<Buffer>(
    ['application/json', 'application/merge-patch+json'],
    { parseAs: 'buffer' },
    (_request, bytes, done) => {
      let body: unknown
      try {
        body = JSON.parse(utf8Decoder.decode(bytes))
      } catch (error) {
        const detail = `The body is not JSON in UTF-8: ${(error as Error).message}.`
        done(new DomainError('malformed-request', detail.toWellFormed()))
        return
      }
      done(null, body)
    },
  )
  app.addHook('onRoute', (route) => {
    if ([route.method].flat().includes('GET') || route.method === 'HEAD') return
    route.preParsing = ignoreEmptyBody
    if (!route.schema?.body) route.preValidation = rejectBody
    else if (getOwnProperty(route.schema.body, OPTIONAL_KEYWORD)) route.preValidation = fillBody
  })
}

/** Returns a copy of the body `schema` with `example` attached, for display at `/docs`. */
export function attachExample<T extends TSchema>(schema: T, example: object): T {
  return { ...schema, 'x-examples': { example: { value: example } } }
}
