import { buildAttack, CLAY_GOLEM, MACE_GOLEM } from '../fight/support.ts'
import { ADMIN_TOKEN, expectSuccess } from './api.ts'

const DELETED_CAMPAIGN_OPERATIONS = new Set(['restoreCampaign', 'purgeCampaign'])

/** Builds an operation's example request from `/docs`, with `ids` as its path parameters. */
export function buildExampleRequest({ path, parameters, requestBody }, ids) {
  const query = (parameters ?? [])
    .filter((parameter) => parameter.in === 'query' && 'example' in parameter)
    .map(({ name, example }) => `${name}=${encodeURIComponent(example)}`)
  const [type, media] = Object.entries(requestBody?.content ?? {})[0] ?? []
  return {
    url:
      path.replace(/{(\w+)}/g, (_match, name) => ids[name]) +
      (query.length > 0 ? `?${query.join('&')}` : ''),
    body: media && (media.example ?? media.examples.example.value),
    headers: type && { 'content-type': type },
  }
}

/** As `buildExampleRequest`, as the options of a typed client. A webhook targets `serviceUrl`. */
export function buildExampleOptions(operation, ids, serviceUrl) {
  const { parameters = [] } = operation
  const { body } = buildExampleRequest(operation, ids)
  const pathNames = parameters.filter((item) => item.in === 'path').map(({ name }) => name)
  const queryParameters = parameters.filter((item) => item.in === 'query' && 'example' in item)
  return {
    ...(pathNames.length > 0 && {
      path: Object.fromEntries(pathNames.map((name) => [name, ids[name]])),
    }),
    ...(queryParameters.length > 0 && {
      query: Object.fromEntries(queryParameters.map(({ name, example }) => [name, example])),
    }),
    body: body?.url ? { ...body, url: `${serviceUrl}/nowhere` } : body,
  }
}

/** Adds the crafter that the examples name, with a project, and one that can be deleted. Returns their path parameters. */
export async function createExampleCrafters({ gm, path }, player?) {
  const figures = { system: 'dragonquest', ranks: { wood: 6 }, silver: 2500 }
  await expectSuccess(gm.post(`${path}/crafters`, { ...figures, name: 'Ysolde', player }))
  const spare = await expectSuccess(gm.post(`${path}/crafters`, { ...figures, name: 'Odo' }))
  const order = { crafter: 'Ysolde', kind: 'binder-golem', design: { type: 'wood', height: 5 } }
  const project = await expectSuccess(gm.post(`${path}/projects`, order))
  return { crafterId: spare.id, projectId: project.id }
}

/** Creates a campaign in which the example of `operation` succeeds. Returns its path parameters and token. */
export async function createExampleCampaign(service, operation) {
  const campaign = await service.createCampaign()
  const { id, gm, path } = campaign
  const { tokenId } = await campaign.createMember('viewer')
  const construct = await campaign.saveConstruct({ tags: ['gate'] })
  const { event } = await expectSuccess(campaign.applyAction(construct, { type: 'activate' }))
  const webhook = await expectSuccess(
    gm.post(`${path}/webhooks`, { url: `${service.url}/nowhere`, types: ['campaign.updated'] }),
  )
  await campaign.createMember('player', 'Mira')
  await campaign.createMember('player', 'Tam')
  const [, { id: playerId }] = await campaign.listAll('players')
  const ids = {
    id,
    tokenId,
    playerId,
    constructId: construct.id,
    seq: event.seq,
    webhookId: webhook.id,
    hitId: await createExampleHit(campaign, operation),
    ...(await createExampleCrafters(campaign)),
  }
  if (DELETED_CAMPAIGN_OPERATIONS.has(operation.operationId))
    await expectSuccess(gm.delete(`${path}?confirm=Seagate`))
  return { ids, token: needsOperator(operation) ? ADMIN_TOKEN : campaign.token }
}

export function needsOperator({ description }) {
  return description.endsWith("Needs the operator's token.")
}

/** Returns the id of a pending hit, for `applyPendingHit` alone: its events would disturb other examples. */
export async function createExampleHit({ gm, path, saveConstruct, applyAction }, operation?) {
  if (operation?.operationId !== 'applyPendingHit') return '1-0'
  await expectSuccess(gm.patch(path, { playersGiveDice: true }))
  const target = await saveConstruct(CLAY_GOLEM)
  const attacker = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
  await expectSuccess(applyAction(attacker, buildAttack(target, [40, 6]), gm.actAsPlayer('Mira')))
  return (await expectSuccess(gm.get(`${path}/pending-hits`))).items[0].id
}
