/** Discord's Gateway and REST API on loopback. A payload that breaks Discord's rules fails the test. */
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { WebSocketServer } from 'ws'
import { checkChoices, checkCommands, checkMessage, checkModal } from './limits.ts'

export const BOT_TOKEN = 'the.bot.token'
export const APPLICATION_ID = '100000000000000001'
export const OWNER_ID = '100000000000000002'

const EPHEMERAL = 64
/** The response types that each type of interaction accepts. */
const RESPONSE_TYPES = { 2: [4, 5, 9], 3: [4, 5, 6, 7, 9], 4: [8], 5: [4, 5, 6, 7] }

let lastId = 200000000000000000n
export const generateSnowflake = () => String((lastId += 1n))

export async function startMockDiscord(t) {
  const interactions = new Map()
  const sockets = new Set()
  const missedEvents = []
  let sequence = 0

  const discord = {
    settings: {},
    commands: undefined,
    /** By id, each with its `channel_id` and the `messages` that it has received. */
    webhooks: new Map(),
    /** Everything that the bot has sent. */
    bodies: [],
    identifyCount: 0,
    resumeCount: 0,
    remainingLoginCount: 1000,
    isDown: false,
    rejectsPublicFollowUps: false,
    /** The messages sent after a response that was not deferred. */
    followUps: [],
    forbiddenChannelId: generateSnowflake(),
    countSessions: () => sockets.size,
    closeSessions(code?) {
      for (const socket of sockets) {
        sockets.delete(socket)
        if (code) socket.close(code)
        else socket.terminate()
      }
    },
    /** `firstResponse` is the callback's type, and `result` is what the user sees in the end. */
    dispatch(fields) {
      const [id, token] = [generateSnowflake(), `interaction-token-${generateSnowflake()}`]
      const [first, final] = [Promise.withResolvers(), Promise.withResolvers()]
      interactions.set(token, { ...fields, id, first, final })
      assert(discord.identifyCount > 0, 'the bot must have connected')
      const event = { ...fields, id, token, application_id: APPLICATION_ID }
      if (sockets.size === 0) missedEvents.push(event)
      for (const socket of sockets) sendEvent(socket, 'INTERACTION_CREATE', event)
      return { firstResponse: first.promise, result: final.promise }
    },
  }

  const sendEvent = (socket, name, data) =>
    socket.send(JSON.stringify({ op: 0, t: name, s: ++sequence, d: data }))

  function buildResult(message, isPublic) {
    checkMessage(message)
    return { ...message, id: generateSnowflake(), isPublic }
  }

  function handleCallback(interaction, { type, data }) {
    assert(interaction.responseType === undefined, 'an interaction takes one response')
    assert(RESPONSE_TYPES[interaction.type].includes(type), `response type ${type} must be allowed`)
    Object.assign(interaction, { responseType: type, isEphemeral: data?.flags === EPHEMERAL })
    interaction.first.resolve(type)
    if (type === 8) checkChoices(data.choices)
    if (type === 9) checkModal(data)
    if (type === 4) interaction.final.resolve(buildResult(data, !interaction.isEphemeral))
    else if (type !== 5) interaction.final.resolve({ type, ...data })
  }

  function handleFollowUp(interaction, method, body) {
    if (interaction.responseType === 4 && method === 'POST') {
      discord.followUps.push(buildResult(body, body.flags !== EPHEMERAL))
      return
    }
    assert(interaction.responseType === 5, 'a follow-up must come after a deferral')
    if (method === 'PATCH') {
      interaction.original = buildResult(body, !interaction.isEphemeral)
      if (body.content !== 'The result follows.') interaction.final.resolve(interaction.original)
    } else if (method === 'POST') {
      assert(interaction.original, 'a deferral must be finished with a PATCH')
      interaction.followUp = buildResult(body, body.flags !== EPHEMERAL)
    } else interaction.final.resolve(interaction.followUp)
  }

  function createWebhook(channelId) {
    if (channelId === discord.forbiddenChannelId)
      return [403, { code: 50013, message: 'Missing Permissions' }]
    const webhook = {
      id: generateSnowflake(),
      token: 'w'.repeat(68),
      channel_id: channelId,
      application_id: APPLICATION_ID,
      messages: [],
    }
    discord.webhooks.set(webhook.id, webhook)
    return [200, webhook]
  }

  function routeRequest({ method, headers }, path, body) {
    if (discord.isDown) return [502, { message: 'Bad Gateway' }]
    assert.match(headers['user-agent'], /^DiscordBot \(/)
    const [resource, id, token] = path.replace(/^\/api(\/v10)?\//, '').split('/')
    const interaction = interactions.get(token)
    if (resource === 'interactions') return (handleCallback(interaction, body), [204])
    if (interaction && method === 'POST' && discord.rejectsPublicFollowUps && !body.flags)
      return [403, { code: 50013, message: 'Missing Permissions' }]
    if (interaction) return (handleFollowUp(interaction, method, body), [200, {}])
    if (resource === 'webhooks' && token) {
      checkMessage(body)
      discord.webhooks.get(id)?.messages.push(body)
      return discord.webhooks.has(id)
        ? [200, {}]
        : [404, { code: 10015, message: 'Unknown Webhook' }]
    }
    if (headers.authorization !== `Bot ${BOT_TOKEN}`)
      return [401, { code: 0, message: '401: Unauthorized' }]
    if (resource === 'webhooks' && method === 'DELETE') return (discord.webhooks.delete(id), [204])
    if (resource === 'channels') return createWebhook(id)
    if (resource === 'guilds') return [200, [...discord.webhooks.values()]]
    if (id === '@me') return [200, { id: APPLICATION_ID, owner: { id: OWNER_ID } }]
    if (`${method} ${resource}/${id}/${token}` === `PUT applications/${APPLICATION_ID}/commands`) {
      checkCommands(body)
      return [200, (discord.commands = body)]
    }
    assert.equal(`${resource}/${id}`, 'gateway/bot')
    const limit = {
      total: 1000,
      remaining: discord.remainingLoginCount,
      reset_after: 3_600_000,
      max_concurrency: 1,
    }
    return [200, { url: gatewayUrl, shards: 1, session_start_limit: limit }]
  }

  const server = createServer(async (request, response) => {
    const text = await readText(request)
    discord.bodies.push(text)
    const path = decodeURIComponent(request.url.split('?')[0])
    try {
      const [status, body] = routeRequest(request, path, text ? JSON.parse(text) : undefined)
      response
        .writeHead(status, body && { 'content-type': 'application/json' })
        .end(JSON.stringify(body))
    } catch (error) {
      t.error(error)
      for (const { final } of interactions.values()) final.resolve({ error })
      response
        .writeHead(400, { 'content-type': 'application/json' })
        .end('{"code":50035,"message":"Invalid Form Body"}')
    }
  })

  new WebSocketServer({ server, verifyClient: () => !discord.isDown }).on(
    'connection',
    (socket) => {
      socket.on('close', () => sockets.delete(socket))
      socket.on('message', (data) => {
        const { op, d } = JSON.parse(data)
        if (op === 1) socket.send(JSON.stringify({ op: 11 }))
        if (op === 2) {
          if (d.intents !== 0) t.fail('the bot must request no intents')
          discord.identifyCount += 1
          sendEvent(socket, 'READY', { session_id: 'session', resume_gateway_url: gatewayUrl })
        }
        if (op === 6) {
          discord.resumeCount += 1
          for (const event of missedEvents.splice(0)) sendEvent(socket, 'INTERACTION_CREATE', event)
          sendEvent(socket, 'RESUMED', {})
        }
        if (op === 2 || op === 6) sockets.add(socket)
      })
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }))
    },
  )

  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = `127.0.0.1:${server.address().port}`
  const gatewayUrl = `ws://${address}`
  discord.settings = { DISCORD_BOT_TOKEN: BOT_TOKEN, DISCORD_API_URL: `http://${address}/api` }
  t.teardown(() => {
    discord.closeSessions()
    server.close().closeAllConnections()
  })
  return discord
}
