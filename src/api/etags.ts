/**
 * An ETag is `<version>` or `<version>-<variant>`. A read compares the whole tag, and a write only
 * the version, so the ETag of any representation of a resource satisfies `If-Match`.
 */
import { hash } from 'node:crypto'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { Type } from 'typebox'
import { defineEmptyResponse } from './replies.ts'

export const ETAG_HEADER = {
  ETag: Type.String({ description: 'For `If-None-Match` and `If-Match`.' }),
}
export const NOT_MODIFIED = defineEmptyResponse('`If-None-Match` matches the current ETag.')

/** Returns the tags of a conditional header, without quotes or `W/` prefixes. */
function parseEtags(header: string): string[] {
  return header.split(',').map((etag) => etag.trim().replace(/^(?:W\/)?"(.*)"$/, '$1'))
}

export function parseVersions(header: string | undefined): string[] | undefined {
  return header === undefined
    ? undefined
    : parseEtags(header).map((etag) => etag.replace(/-.*/, ''))
}

export function hashBody(body: string | Buffer): string {
  return hash('sha1', body, 'base64url')
}

export function setEtag(reply: FastifyReply, etag: string): void {
  reply.header('etag', `"${etag}"`)
}

/** Sends `body` with its ETag, or a 304 if `If-None-Match` matches `etag`. */
export function sendWithEtag(
  request: FastifyRequest,
  reply: FastifyReply,
  body: string | Buffer,
  etag = hashBody(body),
): FastifyReply {
  setEtag(reply, etag)
  const ifNoneMatch = request.headers['if-none-match']
  const isNotModified =
    ifNoneMatch !== undefined &&
    parseEtags(ifNoneMatch).some((candidate) => candidate === etag || candidate === '*')
  return isNotModified ? reply.code(304).send() : reply.send(body)
}
