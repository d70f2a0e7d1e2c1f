/** The members of a Discord server, who can send only what Discord's own client would. */
import assert from 'node:assert/strict'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'
import { generateSnowflake, OWNER_ID, startMockDiscord } from './mock-discord.ts'

const VALUE_TYPES = {
  3: 'string',
  4: 'number',
  5: 'boolean',
  7: 'string',
  8: 'string',
  10: 'number',
}
export const MANAGE_SERVER = '32'

/** Checks `values` against the registered command at `path`. */
function buildCommandData(nodes, [name, ...innerNames], values, focusedName?) {
  const node = nodes.find((each) => each.name === name)
  assert(node, `${name} must be registered`)
  if (innerNames.length > 0)
    return {
      name,
      type: node.type ?? 1,
      options: [buildCommandData(node.options, innerNames, values, focusedName)],
    }
  for (const { name: optionName, required } of node.options)
    assert(!required || focusedName || optionName in values, `${optionName} is required`)
  const options = Object.entries(values).map(([optionName, value]) => {
    const option = node.options.find((each) => each.name === optionName)
    assert(option, `${name} must have the option ${optionName}`)
    const focused = optionName === focusedName || undefined
    assert(focused ? option.autocomplete : typeof value === VALUE_TYPES[option.type], optionName)
    return { name: optionName, type: option.type, value, focused }
  })
  return { name, type: node.type, options }
}

/** Adds `text`, which is all that the message shows, without its escapes. */
function describeResult(result) {
  const embedTexts = (result.embeds ?? []).flatMap(({ title, description, fields = [] }) => [
    title,
    description,
    ...fields.flatMap(({ name, value }) => [name, value]),
  ])
  const text = [result.content, ...embedTexts]
    .filter(Boolean)
    .join('\n')
    .replaceAll(/\\(.)|\*\*/g, '$1')
  const buttons = result.components?.flatMap(({ components = [] }) => components) ?? []
  return { ...result, text, buttons, labels: buttons.map(({ label }) => label) }
}

export function createMember(
  discord,
  serverId,
  { name, id = generateSnowflake(), roles = [], permissions = '0' },
) {
  const member = {
    nick: name,
    roles,
    permissions,
    user: { id, username: `user${id}`, global_name: null },
  }
  const dispatch = (fields) => discord.dispatch({ guild_id: serverId, member, ...fields })
  const send = async (fields) => describeResult(await dispatch(fields).result)
  const buildData = (path, values, focusedName?) =>
    buildCommandData(discord.commands, path.split(' '), values, focusedName)

  return {
    id,
    member,
    run: (path, values = {}) => send({ type: 2, data: buildData(path, values) }),
    start(path, values = {}) {
      const { firstResponse, result } = dispatch({ type: 2, data: buildData(path, values) })
      return { firstResponse, result: result.then(describeResult) }
    },
    /** Types again after a timeout, which a busy machine can cause. */
    async suggest(path, focusedName, text = '', values = {}) {
      for (;;) {
        const startedAt = performance.now()
        const { choices } = await send({
          type: 4,
          data: buildData(path, { ...values, [focusedName]: text }, focusedName),
        })
        if (choices.length > 0 || performance.now() - startedAt < 2000) return choices
      }
    },
    press(message, label) {
      const button = message.buttons.find((each) => each.label === label)
      assert(button, `the buttons (${message.labels}) must include ${label}`)
      return send({
        type: 3,
        message: { id: message.id },
        data: { component_type: 2, custom_id: button.custom_id },
      })
    },
    submit(modal, values, message?) {
      const components = modal.components.map(({ component: { custom_id } }) => ({
        type: 18,
        component: { type: 4, custom_id, value: values[custom_id] ?? '' },
      }))
      return send({
        type: 5,
        message: message && { id: message.id },
        data: { custom_id: modal.custom_id, components },
      })
    },
  }
}

export async function startBotService(t, settings = {}) {
  const discord = await startMockDiscord(t)
  const service = await startService(t, {
    ...discord.settings,
    WEBHOOKS_ALLOW_PRIVATE: 'on',
    ...settings,
  })
  await waitUntil(() => discord.countSessions() === 1)

  function createServer(serverId = generateSnowflake()) {
    const gmRole = generateSnowflake()
    const addMember = (name, fields = {}) => createMember(discord, serverId, { name, ...fields })
    return {
      serverId,
      gmRole,
      addMember,
      owner: addMember('Owner', { id: OWNER_ID, permissions: MANAGE_SERVER }),
      manager: addMember('Manager', { permissions: MANAGE_SERVER }),
      gm: addMember('Odo', { roles: [gmRole] }),
      mira: addMember('Mira'),
      bram: addMember('Bram'),
    }
  }

  /** A server whose campaign the bot's owner has created. `campaign` is a GM's client of the API. */
  async function createTable() {
    const server = createServer()
    await server.owner.run('golem-setup create', { name: 'Seagate', 'gm-role': server.gmRole })
    const { items } = await expectSuccess(
      service.operator.get(`/v1/campaigns?externalId=discord:${server.serverId}`),
    )
    const [{ id }] = items
    const { token } = await expectSuccess(
      service.operator.post(`/v1/campaigns/${id}/tokens`, { name: 'GM', role: 'gm' }),
    )
    return { ...server, campaign: createCampaignClient(service.url, { id, token }) }
  }

  return { discord, service, createServer, createTable }
}

export const PUBLIC = (text) => ({ isPublic: true, text })
export const EPHEMERAL = (text) => ({ isPublic: false, text })
