/** Connects a route to a command. `Idempotency-Key`, `If-Match` and `If-None-Match` are read only here. */
import { hash } from 'node:crypto'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { stringify } from 'safe-stable-stringify'
import type { Credentials } from '../application/authenticator.ts'
import type { CommandExecutor } from '../application/command-executor.ts'
import type {
  Command,
  CommandResult,
  IdempotencyKey,
  Precondition,
} from '../application/command.ts'
import { createInvalidFieldError, createNotFoundError } from '../common/domain-error.ts'
import type { AccessConfig } from './access.ts'
import { parseVersions } from './etags.ts'

export const MAX_IDEMPOTENCY_KEY_LENGTH = 255

export function configureCommandRoute(command: Command): AccessConfig {
  return { access: command.minimumRole, isCommand: true, isConditional: 'getVersion' in command }
}

/** Rejects a header that a write would otherwise ignore. */
export function assertHeadersSupported(
  { headers }: FastifyRequest,
  { isCommand, isDeduplicated, isConditional }: AccessConfig,
): void {
  if (!isCommand && !isDeduplicated && headers['idempotency-key'] !== undefined) {
    const detail =
      'This request does not support Idempotency-Key. To retry the import of a campaign safely, give it an `externalId`.'
    throw createInvalidFieldError('/Idempotency-Key', detail)
  }
  if (isConditional || (headers['if-match'] ?? headers['if-none-match']) === undefined) return
  const name = headers['if-match'] === undefined ? 'If-None-Match' : 'If-Match'
  throw createInvalidFieldError(
    `/${name}`,
    `This request changes no resource that has an ETag, so it does not support ${name}.`,
  )
}

/** `campaignId` is omitted for the creation of a campaign. */
export function readIdempotencyKey(
  request: FastifyRequest,
  credentials: Credentials,
  campaignId = '',
): IdempotencyKey | undefined {
  const header = request.headers['idempotency-key']
  if (header === undefined) return undefined
  if (header.length === 0 || header.length > MAX_IDEMPOTENCY_KEY_LENGTH) {
    throw createInvalidFieldError(
      '/Idempotency-Key',
      `Idempotency-Key must have 1 to ${MAX_IDEMPOTENCY_KEY_LENGTH} characters.`,
    )
  }
  // Both hashes are stored, so changing what they cover would break retries across an upgrade.
  const { method, routeOptions, params, query, body } = request
  const sender = credentials.actingAsId ? [credentials.actingAsId] : credentials.actingAs
  const route = method === 'POST' ? routeOptions.url : `${method} ${routeOptions.url}`
  const content = Buffer.isBuffer(body) ? hash('sha256', body) : body
  return {
    key: hash('sha256', JSON.stringify([credentials.tokenHash, sender, header])) + campaignId,
    fingerprint: hash('sha256', stringify([route, params, query, content ?? {}])),
  }
}

function readPrecondition({ headers }: FastifyRequest): Precondition | undefined {
  const ifMatch = parseVersions(headers['if-match'])
  const ifNoneMatch = parseVersions(headers['if-none-match'])
  return (ifMatch ?? ifNoneMatch) && { ifMatch, ifNoneMatch }
}

/** Returns `result`, and marks `reply` if it is a replay. */
export function unwrapResult<Result extends object>(
  reply: FastifyReply,
  { result, isReplay }: CommandResult<Result>,
): Result {
  if (isReplay) reply.header('idempotent-replayed', 'true')
  return result
}

export async function executeCommand<Input, Result extends object>(
  executor: CommandExecutor,
  reply: FastifyReply,
  command: Command<Input, Result>,
  input: NoInfer<Input>,
): Promise<Result> {
  const { request } = reply
  const { credentials, campaignId } = request.authContext!
  if (campaignId === undefined) throw createNotFoundError('campaign')
  const commandResult = await executor.executeCommand(command, {
    campaignId,
    credentials,
    input,
    idempotencyKey: readIdempotencyKey(request, credentials, campaignId),
    precondition: readPrecondition(request),
  })
  return unwrapResult(reply, commandResult)
}
