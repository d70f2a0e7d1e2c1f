/** Converts a subcommand's error to a message for its caller. */
import { ProblemError } from '../client/index.ts'
import { formatError, UserError, type Bot } from './bot.ts'
import { buildTextMessage, type Message } from './messages.ts'
import type { Option } from './subcommand.ts'

/** Such as `design.rank is required`. */
const LEADING_FIELD = /^`?[a-z][\w.]*`?(?= \(|( is| must) )/
const CONFIRMATION_HINT = /(, or|\.? To accept that,) send `confirm: true`\.$/

/** Names the option that sets the field, since the user never sees the request. */
function formatFieldError(options: Option[], error: { pointer: string; detail: string }): string {
  const option = options.find(
    ({ pointer }) => pointer && `${error.pointer}/`.startsWith(`${pointer}/`),
  )
  if (option) {
    const { detail } = error
    return LEADING_FIELD.test(detail)
      ? detail.replace(LEADING_FIELD, option.name)
      : `${option.name}: ${detail}`
  }
  const field = error.pointer.split('/').at(-1)!
  // The API lists every action of the kind, most of which are not commands.
  if (field === 'type') return 'That kind of construct does not have this action.'
  // An error at `/targets` can be about one member of the group, and not about the field.
  if (!error.detail.replaceAll('`', '').startsWith(`${field} `)) return error.detail
  const names = options.flatMap(({ name, pointer }) =>
    error.pointer && pointer?.startsWith(`${error.pointer}/`) ? name : [],
  )
  return names.length > 0 ? `${error.detail} Its options are: ${names.join(', ')}.` : error.detail
}

function formatProblem({ problem, message, status }: ProblemError, options: Option[]): string {
  // The detail of a 5xx is for a program, and for the operator.
  if (status >= 500)
    return 'The service is unavailable, so the command may or may not have worked. Check before you repeat it.'
  // The rest of the detail is about ids and tokens, which the user has not sent.
  if (status === 404) return message.replace(/\. .*/, '.')
  const lines = problem?.errors?.map((error) => formatFieldError(options, error)) ?? [message]
  const findOptionName = (field: string): string | undefined =>
    options.find(({ pointer }) => pointer?.endsWith(`/${field}`))?.name
  return [...new Set(lines)]
    .join('\n')
    .replace(CONFIRMATION_HINT, '.')
    .replaceAll(/`([^`]+)`/g, (_match, code: string) => findOptionName(code) ?? code)
}

export function buildErrorMessage(bot: Bot, error: unknown, options: Option[] = []): Message {
  if (error instanceof UserError) return buildTextMessage(error.message)
  if (error instanceof ProblemError) return buildTextMessage(formatProblem(error, options))
  bot.postLogEntry('error', `A Discord command failed. ${formatError(error)}`)
  return buildTextMessage(
    'The command failed, and may or may not have worked. The log of the service has the cause.',
  )
}
