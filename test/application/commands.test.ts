/** Runs commands on a real database, with no HTTP. */
import { pino } from 'pino'
import t from 'tap'
import { loadAdminToken } from '../../src/admin-token.ts'
import { createApplication } from '../../src/application/application.ts'
import {
  buildNewCampaign,
  publishCampaign,
  updateCampaign,
} from '../../src/application/campaigns/campaigns.ts'
import { issueToken, revokeToken } from '../../src/application/campaigns/tokens.ts'
import { advanceClock } from '../../src/application/clock.ts'
import { applyAction } from '../../src/application/actions/apply-action.ts'
import { createConstruct } from '../../src/application/constructs/create.ts'
import { deleteConstruct, updateConstruct } from '../../src/application/constructs/edit.ts'
import { listTargetKeys } from '../../src/application/constructs/target.ts'
import { undoEvent } from '../../src/application/undo/undo.ts'
import { readConfig } from '../../src/config.ts'
import { hashSecret } from '../../src/model/token.ts'
import { serializeEvent } from '../../src/model/event-visibility.ts'
import { VIEWER } from '../../src/model/visibility.ts'
import { openDatabase } from '../../src/store/database/database.ts'
import { openStore } from '../../src/store/store.ts'
import { ADMIN_TOKEN, IRON_GOLEM } from '../support/api.ts'
import { createEmptyDatabase } from '../support/databases.ts'

const config = readConfig({ ADMIN_TOKEN, ...(await createEmptyDatabase()) })
const log = pino({ level: 'silent' })
const database = await openDatabase(config, log)
t.teardown(() => database.close())
const applicationOptions = { ...config, adminTokenHash: loadAdminToken(config).hash }
const { store, executor } = createApplication(await openStore(database), applicationOptions, log)

async function createCampaign() {
  const { id: campaignId, token } = await publishCampaign(
    store,
    buildNewCampaign({ name: 'Seagate' }),
  )
  const execute = async (command, input, { secret = token, ...options } = {}) => {
    const credentials = { tokenHash: hashSecret(secret) }
    return (await executor.executeCommand(command, { campaignId, credentials, input, ...options }))
      .result
  }
  const loadSnapshot = (keys = []) => store.loadSnapshot({ campaignId, tokenHashes: [], keys })
  return {
    campaignId,
    execute,
    loadCampaign: async () => (await loadSnapshot()).campaign,
    loadConstruct: async (constructId) =>
      (await loadSnapshot(listTargetKeys({ constructId }))).constructs.map(({ json }) =>
        JSON.parse(json),
      )[0],
    readEvents: () => store.events.read({ campaignId, afterSeq: 0, lastSeq: 1000, limit: 1000 }),
  }
}

/** Iron's armour of 8 leaves 1 point of this damage. */
const buildHit = (constructId) => ({ constructId, request: { type: 'damage', amount: 9 } })

t.test('queued commands run in order, and share one commit', async (t) => {
  const { execute, loadCampaign, loadConstruct } = await createCampaign()
  const { id } = await execute(createConstruct, IRON_GOLEM)
  const { revision } = await loadCampaign()
  const results = await Promise.all(
    Array.from({ length: 10 }, () => execute(applyAction, buildHit(id))),
  )
  t.same(
    results.map(({ construct }) => construct.state.FT),
    [28, 27, 26, 25, 24, 23, 22, 21, 20, 19],
  )
  t.hasStrict(await loadCampaign(), { revision: revision + 1, lastSeq: 11 })
  t.hasStrict(await loadConstruct(id), { version: 11, state: { FT: 19 } })
})

t.test('the writes of a batch to one row are coalesced in any order', async (t) => {
  const { execute, loadCampaign, loadConstruct } = await createCampaign()
  const [kept, deleted] = [
    await execute(createConstruct, IRON_GOLEM),
    await execute(createConstruct, IRON_GOLEM),
  ]
  const outcomes = await Promise.allSettled([
    ...[kept, deleted].flatMap(({ id }) => [
      execute(applyAction, buildHit(id)),
      execute(updateConstruct, { constructId: id, changes: { name: 'Dusty' } }),
      execute(applyAction, buildHit(id)),
    ]),
    execute(deleteConstruct, { constructId: deleted.id }),
    execute(applyAction, buildHit(deleted.id)),
  ])
  t.match(outcomes.at(-1), { reason: { code: 'not-found' } })
  t.hasStrict(await loadConstruct(kept.id), { name: 'Dusty', version: 4, state: { FT: 27 } })
  t.equal(await loadConstruct(deleted.id), undefined)
  t.hasStrict(await loadCampaign(), { constructCount: 1, lastSeq: 9 })
})

t.test('a command that fails leaves no trace in its batch', async (t) => {
  const { execute, loadConstruct, readEvents } = await createCampaign()
  const { id } = await execute(createConstruct, IRON_GOLEM)
  const createRenameCommand = (name, error?) => ({
    minimumRole: 'gm',
    listKeys: listTargetKeys,
    execute(unit) {
      unit.updateConstruct(unit.findConstruct(id), { name })
      unit.appendEvent({ type: 'construct.updated' })
      if (error) throw error
    },
  })
  const outcomes = await Promise.allSettled([
    execute(applyAction, buildHit(id)),
    execute(createRenameCommand('Dusty', new Error('After the event')), { constructId: id }),
    // Postgres rejects a NUL in text.
    execute(createRenameCommand('\0'), { constructId: id }),
    execute(applyAction, buildHit(id)),
  ])
  t.same(
    outcomes.map(({ status }) => status),
    ['fulfilled', 'rejected', 'rejected', 'fulfilled'],
  )
  t.hasStrict(await loadConstruct(id), { name: 'Rusty', version: 3, state: { FT: 27 } })
  t.same(
    (await readEvents()).map(({ seq }) => seq),
    [1, 2, 3],
  )
})

t.test(
  'a command checks its own role, and a revocation applies to the commands queued after it',
  async (t) => {
    const { execute } = await createCampaign()
    const { id: tokenId, token: secret } = await execute(issueToken, {
      name: 'Mira',
      role: 'player',
    })
    await t.rejects(execute(advanceClock, { by: 60 }, { secret }), { code: 'forbidden' })
    const outcomes = await Promise.allSettled([
      execute(createConstruct, IRON_GOLEM, { secret }),
      execute(revokeToken, { tokenId }),
      execute(createConstruct, IRON_GOLEM, { secret }),
    ])
    t.match(outcomes, [
      { value: { owner: 'Mira' } },
      { status: 'fulfilled' },
      { reason: { code: 'invalid-token' } },
    ])

    const otherCampaign = await createCampaign()
    const foreignToken = await otherCampaign.execute(issueToken, { name: 'Tam', role: 'gm' })
    const mixedOutcomes = await Promise.allSettled([
      execute(createConstruct, IRON_GOLEM, { secret: foreignToken.token }),
      execute(createConstruct, IRON_GOLEM),
    ])
    t.match(mixedOutcomes, [{ reason: { code: 'not-found' } }, { status: 'fulfilled' }])
  },
)

t.test(
  'one event can change several entities, and a reader gets only the visible parts',
  async (t) => {
    const { execute, readEvents, loadCampaign, loadConstruct } = await createCampaign()
    const constructs = [
      await execute(createConstruct, IRON_GOLEM),
      await execute(createConstruct, { ...IRON_GOLEM, name: 'Lurker', hidden: true }),
    ]
    const ids = constructs.map(({ id }) => id)
    await execute(
      {
        minimumRole: 'gm',
        listKeys: () => ids.flatMap((constructId) => listTargetKeys({ constructId })),
        execute(unit) {
          for (const construct of ids.map((id) => unit.findConstruct(id))) {
            const dice = [{ purpose: construct.name, sides: 6, value: 1, source: 'rolled' }]
            unit.updateConstruct(
              construct,
              { tags: ['wet'] },
              { summary: `${construct.name} got wet`, dice },
            )
          }
          unit.updateCampaign({ gameTime: 60 })
          unit.appendEvent({ type: 'construct.updated', summary: 'It rained' })
        },
      },
      null,
    )
    const event = (await readEvents()).at(-1)
    t.equal(
      serializeEvent(event, { role: 'gm', name: 'GM' }).summary,
      'It rained. Rusty got wet. Lurker got wet',
    )
    const publicEvent = serializeEvent(event, VIEWER)
    t.hasStrict(publicEvent, {
      summary: 'It rained. Rusty got wet',
      dice: [{ purpose: 'Rusty' }],
      constructs: [{ name: 'Rusty', changedFields: ['tags'] }],
    })
    t.notMatch(JSON.stringify(publicEvent), 'Lurker')

    await execute(undoEvent, { seq: event.seq })
    t.equal((await loadCampaign()).gameTime, 0)
    for (const id of ids) t.same((await loadConstruct(id)).tags, [])
    t.notMatch(JSON.stringify(serializeEvent((await readEvents()).at(-1), VIEWER)), 'Lurker')
  },
)

t.test('the clock loads only the constructs that depend on time', async (t) => {
  const { campaignId, execute } = await createCampaign()
  const listTimeDependentNames = async () =>
    (await Array.fromAsync(store.constructs.iterate(campaignId, { isTimeDependent: true })))
      .flat()
      .map(({ name }) => name)
  await execute(createConstruct, { ...IRON_GOLEM, name: 'Idle' })
  const { id } = await execute(createConstruct, IRON_GOLEM)
  await execute(applyAction, { constructId: id, request: { type: 'activate' } })
  t.same(await listTimeDependentNames(), ['Rusty'])

  // An iron golem of rank 10 runs for 66 hours.
  const { seq } = await execute(advanceClock, { by: 66 * 3600 })
  t.same(await listTimeDependentNames(), [])
  await execute(updateCampaign, { name: 'Carzala' })
  await execute(undoEvent, { seq })
  t.same(
    await listTimeDependentNames(),
    ['Rusty'],
    'a later change of settings does not block the undo',
  )
})
