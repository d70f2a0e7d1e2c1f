import type { REST } from '@discordjs/rest'
import type { Golemworks, Schemas } from '../client/index.ts'
import type { GmTokens } from './gm-tokens.ts'

/** What the service passes to the bot's thread. */
export interface BotSettings {
  botToken: string
  discordApiUrl: string
  /** The ids of the servers whose managers may create a campaign. `*` is every server. */
  allowedServerIds: string[]
  serviceUrl: string
  operatorToken: string
}

/** What the bot's thread posts to the service. It never contains a token. */
export interface LogEntry {
  level: 'info' | 'warn' | 'error'
  message: string
}

/** The state that every interaction shares. */
export interface Bot {
  settings: BotSettings
  rest: REST
  applicationId: string
  /** The Discord user who owns the application, and so is the operator. */
  ownerId: string | undefined
  kinds: Schemas['KindSummary'][]
  operatorApi: Golemworks
  gmTokens: GmTokens
  postLogEntry: (level: LogEntry['level'], message: string) => void
}

/** Its message is written for the user who sent the interaction. */
export class UserError extends Error {}

/** Omits the error's other properties, since Discord's errors hold a URL with a token. */
export function formatError(error: unknown): string {
  return error instanceof Error ? `${error.name}: ${error.message}` : String(error)
}
