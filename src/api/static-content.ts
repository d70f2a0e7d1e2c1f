import { promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'
import { negotiate } from '@fastify/accept-negotiator'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { LRUCache } from 'lru-cache'
import { sendWithEtag, hashBody } from './etags.ts'

const ENCODINGS = ['br', 'gzip', 'identity'] as const
type Encoding = (typeof ENCODINGS)[number]

/** The default quality, 11, delays the first response by seconds. */
const BROTLI_OPTIONS = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }

export type StaticHandler = (request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply>

async function encodeContent(content: string | Buffer, encoding: Encoding): Promise<Buffer> {
  if (encoding === 'br') return promisify(brotliCompress)(content, BROTLI_OPTIONS)
  return encoding === 'gzip' ? promisify(gzip)(content) : Buffer.from(content)
}

/** Serves content that never changes. Each encoding is computed on first use, and then cached. */
export function createStaticHandler(
  contentType: string,
  loadContent: () => string | Promise<Buffer>,
): StaticHandler {
  const cache = new LRUCache<Encoding, { body: Buffer; etag: string }>({
    max: ENCODINGS.length,
    async fetchMethod(encoding) {
      const body = await encodeContent(await loadContent(), encoding)
      return { body, etag: hashBody(body) }
    },
  })
  return async (request, reply) => {
    const encoding = negotiate(request.headers['accept-encoding'] ?? '', [...ENCODINGS])
    const { body, etag } = await cache.forceFetch(encoding ?? 'identity')
    // CORS may already have set `Vary: Origin`.
    const vary = [reply.getHeader('vary') ?? [], 'accept-encoding'].flat().join(', ')
    reply.type(contentType).header('vary', vary)
    if (encoding && encoding !== 'identity') reply.header('content-encoding', encoding)
    return sendWithEtag(request, reply, body, etag)
  }
}
