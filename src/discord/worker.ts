/** The entry point of the bot's thread. Any failure ends the thread, and the service starts another. */
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import { REST } from '@discordjs/rest'
import { WebSocketManager, WebSocketShardEvents } from '@discordjs/ws'
import {
  GatewayDispatchEvents,
  PermissionFlagsBits,
  type APIApplication,
} from 'discord-api-types/v10'
import { getData } from '../client/index.ts'
import { createApi } from './api.ts'
import { formatError, type Bot, type BotSettings, type LogEntry } from './bot.ts'
import { GmTokens } from './gm-tokens.ts'
import { handleInteraction, handleReplayedInteraction } from './interactions.ts'
import { buildCommandTree } from './registration.ts'

/** Discord resets the token of a bot that logs in 1,000 times in a day, and the library has no limit. */
const MAX_CONNECTION_COUNT = 40

function postLogEntry(level: LogEntry['level'], message: string): void {
  parentPort!.postMessage({ level, message } satisfies LogEntry, [])
}

async function createBot(settings: BotSettings): Promise<Bot> {
  const rest = new REST({ api: settings.discordApiUrl }).setToken(settings.botToken)
  const { id, owner, team } = (await rest.get('/applications/@me')) as APIApplication
  const operatorApi = createApi(settings.serviceUrl, settings.operatorToken)
  return {
    settings,
    rest,
    applicationId: id,
    ownerId: team?.owner_user_id ?? owner?.id,
    kinds: (await getData(operatorApi.GET('/v1/rules'))).kinds,
    operatorApi,
    gmTokens: new GmTokens(settings.serviceUrl, operatorApi),
    postLogEntry,
  }
}

/** The scope `bot` and its permission are needed only to create the webhook for the news. */
function buildInstallUrl(applicationId: string): string {
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: 'applications.commands bot',
    permissions: String(PermissionFlagsBits.ManageWebhooks),
    integration_type: '0',
  })
  return `https://discord.com/oauth2/authorize?${query.toString()}`
}

async function waitForLoginAllowance(gateway: WebSocketManager): Promise<void> {
  const { session_start_limit: limit } = await gateway.fetchGatewayInformation()
  if (limit.remaining > MAX_CONNECTION_COUNT) return
  const minuteCount = Math.ceil(limit.reset_after / 60_000)
  postLogEntry(
    'warn',
    `Discord allows only ${limit.remaining} more logins, so the bot waits ${minuteCount} minutes.`,
  )
  await sleep(limit.reset_after)
}

function throwError(error: Error): void {
  // The gateway's emitter catches what a listener throws.
  setImmediate(() => {
    throw error
  })
}

const bot = await createBot(workerData)
await bot.rest.put(`/applications/${bot.applicationId}/commands`, { body: buildCommandTree() })

const gateway = new WebSocketManager({ token: bot.settings.botToken, intents: 0, rest: bot.rest })
const inFlightResponses = new Set<Promise<void>>()
let connectionCount = 0
/** On a resumed connection, the events before RESUMED are those that the bot missed. */
let isReplaying = false
gateway.on(WebSocketShardEvents.Error, throwError)
gateway.on(WebSocketShardEvents.Hello, () => {
  isReplaying = true
  if (++connectionCount > MAX_CONNECTION_COUNT)
    throwError(new Error(`The Gateway has reconnected ${MAX_CONNECTION_COUNT} times`))
})
gateway.on(WebSocketShardEvents.Ready, () => (isReplaying = false))
gateway.on(WebSocketShardEvents.Dispatch, (event) => {
  // The library's own Resumed event can precede the dispatch of a replayed event.
  if (event.t === GatewayDispatchEvents.Resumed) isReplaying = false
  if (event.t !== GatewayDispatchEvents.InteractionCreate) return
  const sendResponse = isReplaying ? handleReplayedInteraction : handleInteraction
  const response = sendResponse(bot, event.d)
    .catch((error: unknown) =>
      postLogEntry('warn', `Cannot respond in Discord. ${formatError(error)}`),
    )
    .finally(() => inFlightResponses.delete(response))
  inFlightResponses.add(response)
})
await waitForLoginAllowance(gateway)
await gateway.connect()
postLogEntry(
  'info',
  `The Discord bot is online. Add it to a server at ${buildInstallUrl(bot.applicationId)}`,
)

// The service's only message asks the bot to stop.
await once(parentPort!, 'message')
await Promise.all([gateway.destroy(), ...inFlightResponses])
process.exit(0)
