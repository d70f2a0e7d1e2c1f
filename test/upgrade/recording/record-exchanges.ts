/** Records the responses of the release. */
import { IRON_GOLEM } from '../../support/api.ts'
import { fetchResponse, maskNewTimestamps } from '../support/exchanges.ts'
import { ANIMATION } from './scenario.ts'

const READERS = ['gm', 'player', 'otherPlayer', 'viewer']
const SYSTEMS = ['dragonquest', 'realm-of-strife', 'kismet']
const CONSTRUCT_QUERIES = [
  '',
  'view=summary',
  'kind=flesh-golem',
  'status=active',
  'tag=party',
  'owner=Zo%C3%AB',
  'q=zoe',
]

const getReaders = ({ tokens }) => READERS.filter((caller) => caller in tokens)

async function recordCampaignReads({ manifest, get }) {
  for (const caller of Object.keys(manifest.tokens)) {
    for (const url of ['', '/tokens', '/webhooks']) await get(caller, url)
  }
  for (const system of SYSTEMS) await get('gm', `/house-rules/${system}`)
}

async function recordContentReads({ manifest, get, list }) {
  const { items: events } = await list('gm', '/events?')
  const types = new Set(events.map(({ type }) => type))
  for (const caller of getReaders(manifest)) {
    for (const query of CONSTRUCT_QUERIES) await list(caller, `/constructs?${query}`)
    const filters = ['', 'after=10', ...types.values().map((type) => `type=${type}`)]
    for (const id of Object.values(manifest.constructIds)) {
      await get(caller, `/constructs/${id}`)
      filters.push(`construct=${id}`)
      if (caller !== 'viewer') continue
      filters.push(
        `construct=${id}&type=construct.created`,
        `construct=${id}&type=construct.deleted`,
      )
    }
    for (const filter of filters) {
      for (const order of ['asc', 'desc']) await list(caller, `/events?order=${order}&${filter}`)
    }
    for (const url of ['/constructs?limit=2', '/events?limit=2', '/events?limit=2&order=desc']) {
      const { nextCursor } = await get(caller, url)
      if (nextCursor) await get(caller, `${url}&cursor=${nextCursor}`)
    }
  }
}

async function recordRetries({ manifest, record }) {
  for (const request of manifest.idempotentRequests) await record(request)
  for (const request of manifest.idempotentRequests.filter(({ body }) => body?.amount)) {
    await record({ ...request, body: { ...request.body, amount: 1 } })
  }
}

async function recordVisibilityChanges({ manifest, get, list, send }) {
  for (const label of [
    'binder-golem',
    'hiddenFromStart',
    'hiddenLater',
    'revealed',
    'rolledSecretly',
  ]) {
    const id = manifest.constructIds[label]
    const { hidden: wasHidden } = await get('gm', `/constructs/${id}`)
    for (const hidden of [!wasHidden, wasHidden]) {
      await send('gm', 'PATCH', `/constructs/${id}`, { hidden })
      for (const caller of ['viewer', 'player']) {
        await list(caller, '/events?')
        await list(caller, `/events?construct=${id}`)
      }
    }
  }
}

async function recordWrites({ manifest, record, send, list }) {
  const url = `${manifest.path}/constructs/${manifest.constructIds['binder-golem']}`
  const { etag } = (await record({ caller: 'gm', url })).headers
  await record({ caller: 'gm', url, headers: { 'if-none-match': etag } })
  for (const notes of ['Current ETag', 'Stale ETag']) {
    await record({
      caller: 'gm',
      method: 'PATCH',
      url,
      body: { notes },
      headers: { 'if-match': etag },
    })
  }
  await record({
    caller: 'player',
    method: 'POST',
    url: '/v1/animations/attempts',
    body: ANIMATION,
  })
  await record({
    caller: 'gm',
    method: 'POST',
    url: '/v1/stats/binder-golem',
    body: IRON_GOLEM.design,
  })
  await send('gm', 'POST', '/clock', { by: '3 days' })
  await list('gm', '/constructs?')
}

/** Oldest first, most events have dependents. Newest first, none has. */
async function recordUndos({ get, list, send }) {
  for (const order of ['asc', 'desc']) {
    const { items } = await list('gm', `/events?order=${order}`)
    for (const { seq } of items) {
      if (!(await send('gm', 'POST', `/events/${seq}/undo`)).event) continue
      await get('gm', '')
      await list('gm', '/constructs?')
      await get('viewer', '/events?order=desc&limit=2')
    }
    for (const caller of ['gm', 'viewer']) await list(caller, '/events?')
  }
}

/** Returns the exchanges of each stage. `stages` maps its name to pairs of a campaign and a recorder. */
async function recordStages(baseUrl, campaigns, stages) {
  const startedAt = new Date().toISOString()
  const exchanges = {}
  for (const [stage, steps] of Object.entries(stages)) {
    exchanges[stage] = []
    for (const [campaign, recordStep] of steps) {
      const manifest = campaigns[campaign]
      async function recordExchange(request) {
        const token = manifest.tokens[request.caller]
        const response = await fetchResponse(baseUrl, { ...request, token })
        const { etag, 'idempotent-replayed': replayed } = response.headers
        const { status, body } = maskNewTimestamps(response, startedAt)
        exchanges[stage].push({ campaign, request, response: { status, etag, replayed, body } })
        return response
      }
      const recordRequest = async (caller, method, url, body?, followsCursor?) =>
        (await recordExchange({ caller, method, url: manifest.path + url, body, followsCursor }))
          .body
      const recordGet = (caller, url) => recordRequest(caller, 'GET', url)
      const recordList = (caller, url) =>
        recordRequest(caller, 'GET', `${url}&limit=200`, undefined, true)
      await recordStep({
        manifest,
        record: recordExchange,
        send: recordRequest,
        get: recordGet,
        list: recordList,
      })
    }
  }
  return exchanges
}

const recordCampaignList = ({ record }) => record({ caller: 'operator', url: '/v1/campaigns' })
const recordExport = ({ get }) => get('gm', '/export')

/** Needs a newly restored database. Only the last stage changes it. */
export function recordReadsAndUndos(baseUrl, campaigns) {
  const recordForEach = (recordStep) => Object.keys(campaigns).map((label) => [label, recordStep])
  return recordStages(baseUrl, campaigns, {
    campaigns: [['main', recordCampaignList], ...recordForEach(recordCampaignReads)],
    contents: recordForEach(recordContentReads),
    exports: recordForEach(recordExport),
    retries: [['main', recordRetries]],
    undos: ['main', 'imported', 'large'].map((label) => [label, recordUndos]),
  })
}

/** Needs a newly restored database. Each stage continues from the previous one. */
export function recordChanges(baseUrl, campaigns) {
  return recordStages(baseUrl, campaigns, {
    visibility: ['main', 'imported'].map((label) => [label, recordVisibilityChanges]),
    writes: [['main', recordWrites]],
  })
}
