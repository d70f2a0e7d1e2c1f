/** Calls every operation of the OpenAPI document with every role. */
import t from 'tap'
import { createApiClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { operations } from '../support/contract.ts'
import {
  buildExampleRequest,
  createExampleCrafters,
  createExampleHit,
} from '../support/examples.ts'
import { startService } from '../support/service.ts'
import { openEventStream } from '../support/streams.ts'

const service = await startService(t)
const ROLES = ['anonymous', 'public', 'viewer', 'player', 'gm', 'operator']
const SECRET = 'Xyzzy'
const NOTE = 'Plugh'

/** The minimum role for each operation. An operation that matches no pattern fails the test. */
const MINIMUM_ROLES = [
  [/^GET \/(healthz|readyz)$/, 'unchecked'],
  [/^GET \/v1\/rules/, 'anonymous'],
  [/^POST \/v1\/campaigns\/.*\/odds$/, 'viewer'],
  [/^(GET|POST) \/v1\/(stats\/|plans\/|.*\/odds$)/, 'anonymous'],
  [/^POST \/v1\/.*\/(attempts|failures)$/, 'roller'],
  [/^GET \/v1\/me$/, 'public'],
  [
    /^GET \/v1\/campaigns\/{id}(|\/constructs|\/constructs\/{constructId}|\/events\/stream)$/,
    'public',
  ],
  [
    /^GET \/v1\/campaigns\/{id}\/(house-rules\/.*|players|events|crafters.*|projects.*|schedule)$/,
    'viewer',
  ],
  [/^POST \/v1\/campaigns\/{id}\/constructs\/import$/, 'gm'],
  [/^(POST|PATCH|DELETE) \/v1\/campaigns\/{id}\/(constructs|actions|projects)/, 'player'],
  [
    /^\w+ \/v1\/campaigns\/{id}(|\/(tokens|players|crafters|webhooks|house-rules|pending-hits).*|\/clock|\/export|.*\/undo)$/,
    'gm',
  ],
  [/^(GET|POST) \/(metrics|v1\/campaigns|v1\/campaigns\/import)$/, 'operator'],
  [/^GET \/v1\/(backup|deleted-campaigns)$|{id}\/(restore|purge)$/, 'operator'],
]

function getExpectedErrorStatus(minimumRole, role) {
  if (minimumRole === 'unchecked') return undefined
  if (minimumRole === 'anonymous') return role === 'public' ? 403 : undefined
  if (minimumRole === 'roller') return role === 'public' || role === 'viewer' ? 403 : undefined
  if (ROLES.indexOf(role) >= ROLES.indexOf(minimumRole)) return undefined
  return role === 'anonymous' ? 401 : 403
}

/** Creates a campaign with one resource of each type, and with `SECRET` in all GM-only data. */
async function createPopulatedCampaign(operation?) {
  const campaign = await service.createCampaign()
  const { gm, path, saveConstruct, createMember } = campaign
  const hidden = await saveConstruct({
    name: SECRET,
    hidden: true,
    tags: ['gate'],
    state: { status: 'active' },
  })
  await expectSuccess(
    gm.post('/v1/rituals/binder-golem/attempts', {
      design: IRON_GOLEM.design,
      adept: { name: SECRET },
      secret: true,
    }),
  )
  await expectSuccess(campaign.advanceClock('1 hour'))
  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  const construct = await saveConstruct({
    owner: 'Mira',
    tags: ['gate'],
    notes: NOTE,
    gmNotes: SECRET,
  })
  const webhook = await expectSuccess(
    gm.post(`${path}/webhooks`, { url: `${service.url}/nowhere`, types: ['event.undone'] }),
  )
  const { tokenId } = await createMember('viewer', 'Spare')
  await createMember('player', 'Tam')
  const playerId = (await campaign.listAll('players')).find(({ name }) => name === 'Tam').id
  return {
    hidden,
    ids: {
      id: campaign.id,
      constructId: construct.id,
      seq: 5,
      webhookId: webhook.id,
      tokenId,
      playerId,
      hitId: await createExampleHit(campaign, operation),
      // A player who has a crafter cannot send the examples of rolls, so only a project's has one.
      ...(await createExampleCrafters(
        campaign,
        operation?.path.includes('/projects') ? 'Mira' : undefined,
      )),
    },
    callers: {
      anonymous: service.anonymous,
      public: await createMember('public', 'Website'),
      viewer: await createMember('viewer'),
      player: await createMember('player'),
      gm,
      operator: service.operator,
    },
  }
}

async function callOperation(client, operation, ids) {
  const { url, body, headers } = buildExampleRequest(operation, ids)
  if (operation.operationId !== 'streamEvents') {
    // The documented example is a public URL, and tests must not cause external requests.
    const requestBody =
      operation.operationId === 'createWebhook' ? { url: `${service.url}/nowhere` } : body
    return client.sendRequest(operation.method, url, requestBody, headers)
  }
  const stream = await openEventStream(
    `${service.url}${url}?after=0`,
    client.token && { authorization: `Bearer ${client.token}` },
  )
  if (stream.response.ok) await stream.waitForSeq(5)
  stream.close()
  return { status: stream.response.status, text: stream.getText() }
}

const otherCampaign = await createPopulatedCampaign()
const sharedCampaign = await createPopulatedCampaign()

for (const operation of operations) {
  const name = `${operation.method} ${operation.path}`
  t.test(name, async (t) => {
    const [, minimumRole] = MINIMUM_ROLES.find(([pattern]) => pattern.test(name))
    const isInCampaign = operation.path.includes('{id}')
    for (const role of ROLES) {
      const errorStatus = getExpectedErrorStatus(minimumRole, role)
      const isWrite = operation.method !== 'GET' && (isInCampaign || minimumRole === 'roller')
      const { callers, ids, hidden } =
        isWrite && !errorStatus ? await createPopulatedCampaign(operation) : sharedCampaign
      if (isInCampaign && minimumRole === 'operator' && !errorStatus)
        await expectSuccess(callers.gm.delete(`/v1/campaigns/${ids.id}?confirm=Seagate`))
      const { status, text } = await callOperation(callers[role], operation, ids)
      if (errorStatus) t.equal(status, errorStatus, `rejects role ${role}`)
      else t.ok(status < 300, `accepts the example from role ${role}`, { text })

      if (role === 'public')
        t.notMatch(text, new RegExp(`${NOTE}|Mira|Tam`), 'exposes no note or player to role public')
      if (!['public', 'viewer', 'player'].includes(role)) continue
      t.notMatch(
        text,
        new RegExp(`${SECRET}|${hidden.id}|"gmNotes"`),
        `exposes no GM-only data to role ${role}`,
      )
    }

    t.equal(
      (await callOperation(createApiClient(service.url, 'wrong'), operation, sharedCampaign.ids))
        .status,
      operation.security.length > 0 ? 401 : 200,
    )
    if (!isInCampaign || minimumRole === 'operator') return
    for (const role of ['public', 'viewer', 'player', 'gm']) {
      t.equal(
        (await callOperation(otherCampaign.callers[role], operation, sharedCampaign.ids)).status,
        404,
        `returns 404 to another campaign's ${role}`,
      )
    }
    if (!/{\w+Id}/.test(operation.path)) return
    const foreignIds = { ...sharedCampaign.ids, id: otherCampaign.ids.id }
    t.equal(
      (await callOperation(otherCampaign.callers.gm, operation, foreignIds)).status,
      404,
      "returns 404 for another campaign's resource id",
    )
  })
}
