import type { Socket } from 'node:net'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { isDiskFull, isUnavailable } from '../store/database/errors.ts'
import { DomainError } from '../common/domain-error.ts'
import { PROBLEM_JSON, buildProblemDetails } from './problem.ts'

type HttpError = Error & { code?: string; statusCode?: number }

function convertFrameworkError(error: HttpError, request: FastifyRequest): DomainError | undefined {
  switch (error.code) {
    case 'FST_ERR_CTP_BODY_TOO_LARGE':
      return new DomainError(
        'too-large',
        `The request body must not exceed ${request.routeOptions.bodyLimit / 2 ** 20} MB.`,
      )
    case 'FST_ERR_CTP_INVALID_MEDIA_TYPE': {
      const actualType = request.headers['content-type'] ?? 'missing'
      const expectedType = request.routeOptions.schema?.consumes?.[0] ?? 'application/json'
      return new DomainError(
        'unsupported-media-type',
        `Content-Type (${actualType}) must be ${expectedType}.`,
      )
    }
    case 'FST_ERR_MAX_PARAM_LENGTH':
      return new DomainError(
        'not-found',
        'A path parameter exceeds the maximum length of 100 characters.',
      )
  }
  const isClientError = error.statusCode !== undefined && error.statusCode < 500
  return isClientError ? new DomainError('malformed-request', error.message) : undefined
}

function convertToDomainError(error: HttpError, request: FastifyRequest): DomainError {
  if (error instanceof DomainError) return error
  if (isUnavailable(error)) {
    request.log.warn({ reqId: request.id, cause: error.message }, 'the database is unavailable')
    const cause = isDiskFull(error)
      ? "The database's disk is full, and the operator must free space"
      : 'The database is unreachable or timed out'
    const detail = `${cause}. A write may or may not have been committed: retry with the same Idempotency-Key.`
    return new DomainError('database-unavailable', detail)
  }
  const frameworkError = convertFrameworkError(error, request)
  if (frameworkError) return frameworkError
  request.log.error({ reqId: request.id, err: error }, 'request failed')
  const detail = `Internal server error. The service log has the cause under request id ${request.id}.`
  return new DomainError('internal-error', detail)
}

export function sendProblem(error: HttpError, request: FastifyRequest, reply: FastifyReply): void {
  const problem = buildProblemDetails(convertToDomainError(error, request))
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer')
  if (problem.status === 429 && !reply.hasHeader('retry-after')) reply.header('retry-after', '15')
  if (problem.status === 503) reply.header('retry-after', '1')
  reply.removeHeader('etag').header('cache-control', 'no-store')
  reply.code(problem.status).type(PROBLEM_JSON).send(JSON.stringify(problem))
}

function convertParserError({ code }: HttpError): DomainError {
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') {
    return new DomainError(
      'request-timeout',
      'The request was not fully received before the timeout. Retry it.',
    )
  }
  return code === 'HPE_HEADER_OVERFLOW'
    ? new DomainError('headers-too-large', 'The URL and headers together must not exceed 16 KB.')
    : new DomainError(
        'malformed-request',
        'The request is not valid HTTP. Check that the URL is percent-encoded.',
      )
}

/** Writes the response to a Node HTTP parser error directly to `socket`: no reply exists yet. */
export function rejectUnparsedRequest(error: HttpError, socket: Socket): void {
  const details = buildProblemDetails(convertParserError(error))
  const body = JSON.stringify(details)
  if (socket.writable) {
    socket.write(
      `HTTP/1.1 ${details.status} ${details.title}\r\nConnection: close\r\n` +
        `Content-Type: ${PROBLEM_JSON}\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    )
  }
  socket.destroy()
}
