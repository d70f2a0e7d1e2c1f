import t from 'tap'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { openEventStream, waitUntil } from '../support/streams.ts'

const service = await startService(t)
const HIT = { type: 'damage', amount: 9 }

async function createCampaignWithPlayers() {
  const campaign = await service.createCampaign()
  const { gm, path, listAll, applyAction } = campaign
  return {
    ...campaign,
    listNames: async (client = gm) =>
      (await listAll('players', '', client)).map(({ name }) => name),
    getPlayerPath: async (name) =>
      `${path}/players/${(await listAll('players')).find((player) => player.name === name).id}`,
    getHitStatus: async (golem, client) => (await applyAction(golem, HIT, client)).status,
    countSecrets: async (client) => (await listAll('events', 'type=roll.*', client)).length,
  }
}

const rollInSecret = (client) =>
  expectSuccess(client.post('/v1/animations/failures', { size: 'large', secret: true }))

t.test('every spelling of a name is one player', async (t) => {
  const { gm, createMember, saveConstruct, listAll, listNames, getHitStatus } =
    await createCampaignWithPlayers()
  const golem = await saveConstruct({ owner: "Mira O'Dell" })
  t.equal(await getHitStatus(golem, await createMember('player', ' mira  o’dell')), 200)
  t.equal(await getHitStatus(golem, gm.actAsPlayer("MIRA O'DELL")), 200)
  t.equal(await getHitStatus(golem, gm.actAsPlayer('Mira')), 403)
  t.equal((await saveConstruct({ owner: "mira o'dell" })).owner, "Mira O'Dell")
  t.equal((await listAll('constructs', 'owner=MIRA%20O%E2%80%99DELL')).length, 2)
  t.same(await listAll('constructs', 'owner=Nobody'), [])
  t.same(await listNames(), ["Mira O'Dell"], 'neither a read nor a rejected write creates a player')
})

t.test('concurrent first requests create one player', async (t) => {
  const { gm, saveConstruct, listNames } = await createCampaignWithPlayers()
  await Promise.all(
    ['Tam', 'tam', 'TAM', 'Tam'].map((name) => saveConstruct({}, gm.actAsPlayer(name))),
  )
  t.equal((await listNames()).length, 1)
})

t.test('a rename keeps tokens, constructs and secrets, and frees the old name', async (t) => {
  const campaign = await createCampaignWithPlayers()
  const { gm, getConstructPath, getPlayerPath, countSecrets, getHitStatus } = campaign
  const mira = await campaign.createMember('player', 'Mira')
  await campaign.createMember('player', 'Tam')
  const golem = await campaign.saveConstruct({}, mira)
  await rollInSecret(mira)
  const { etag } = (await gm.get(getConstructPath(golem))).headers

  const url = await getPlayerPath('Mira')
  t.has((await gm.patch(url, { name: 'TAM' })).body, { status: 409, code: 'name-taken' })
  await expectSuccess(gm.patch(url, { name: 'Mara' }))
  t.has(await gm.get(getConstructPath(golem), { 'if-none-match': etag }), {
    status: 200,
    body: { owner: 'Mara' },
  })
  t.equal((await expectSuccess(mira.get('/v1/me'))).name, 'Mara')
  t.same([await getHitStatus(golem, mira), await countSecrets(mira)], [200, 1])
  const newcomer = gm.actAsPlayer('Mira')
  t.same([await getHitStatus(golem, newcomer), await countSecrets(newcomer)], [403, 0])
  t.equal((await campaign.listAll('events', 'by=mara')).length, 3)

  await rollInSecret(newcomer)
  const [rename] = await campaign.listAll('events', 'type=player.updated')
  t.has((await campaign.undoEvent(rename.seq)).body, { code: 'name-taken' })
})

t.test('a merge gives one player everything of the other, until it is undone', async (t) => {
  const campaign = await createCampaignWithPlayers()
  const { gm, listAll, listNames, countSecrets, getHitStatus } = campaign
  const [mira, typo] = [await campaign.createMember('player', 'Mira'), gm.actAsPlayer('Miar')]
  const golem = await campaign.saveConstruct({}, typo)
  await campaign.saveConstruct({}, mira)
  await rollInSecret(typo)

  const url = `${await campaign.getPlayerPath('Miar')}/merge`
  t.equal((await gm.post(url, { into: 'miar' })).status, 422)
  t.has(await expectSuccess(gm.post(url, { into: 'mira' })), { name: 'Mira' })
  t.same(await listNames(), ['Mira'])
  t.same(
    (await listAll('constructs', 'owner=Mira')).map(({ owner }) => owner),
    ['Mira', 'Mira'],
  )
  t.same([await getHitStatus(golem, mira), await countSecrets(mira)], [200, 1])
  t.equal((await expectSuccess(typo.get('/v1/me'))).name, 'Mira')

  const [merge] = await listAll('events', 'type=player.merged')
  await expectSuccess(campaign.undoEvent(merge.seq))
  t.same(await listNames(), ['Miar', 'Mira'])
  t.same([await getHitStatus(golem, mira), await countSecrets(mira)], [403, 0])
})

t.test("a newcomer with a removed player's name gets nothing of theirs", async (t) => {
  const campaign = await createCampaignWithPlayers()
  const { gm, path, listAll, countSecrets, getHitStatus } = campaign
  const mira = await campaign.createMember('player', 'Mira')
  const golem = await campaign.saveConstruct({}, mira)
  await rollInSecret(mira)
  await expectSuccess(gm.delete(await campaign.getPlayerPath('Mira')))
  t.equal((await mira.get(path)).status, 401)
  t.equal((await campaign.getConstruct(golem)).owner, null)

  const newcomer = await campaign.createMember('player', 'Mira')
  t.same([await getHitStatus(golem, newcomer), await countSecrets(newcomer)], [403, 0])

  const file = await expectSuccess(gm.get(`${path}/export`))
  const copy = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  t.equal(await expectSuccess(copy.gm.get(`${copy.path}/export`)), file)
  t.same(await copy.listAll('events', 'type=roll.*', copy.gm.actAsPlayer('Mira')), [])

  const [removal] = await listAll('events', 'type=player.removed')
  t.has((await campaign.undoEvent(removal.seq)).body, { code: 'name-taken' })
  await expectSuccess(gm.patch(await campaign.getPlayerPath('Mira'), { name: 'Mira B' }))
  await expectSuccess(campaign.undoEvent(removal.seq))
  t.equal((await campaign.getConstruct(golem)).owner, 'Mira')
  t.equal((await mira.get(path)).status, 401, 'undo does not restore a token')
})

t.test('with Acting-As-Id, the id is the person', async (t) => {
  const campaign = await createCampaignWithPlayers()
  const { gm, path, saveConstruct, getConstruct, listNames, countSecrets, getHitStatus } = campaign
  const bot = await campaign.createMember('bot', 'Helper')
  const golem = await saveConstruct({ owner: 'Mira' })
  await rollInSecret(bot.actAsPlayer('mira', '1'))
  t.equal(
    await getHitStatus(golem, bot.actAsPlayer('mira', '1')),
    200,
    'the first id claims an unused name',
  )

  const impostor = bot.actAsPlayer('Mira', '2')
  t.same([await getHitStatus(golem, impostor), await countSecrets(impostor)], [403, 0])
  t.equal((await saveConstruct({}, impostor)).owner, 'Mira (2)')
  t.equal(await getHitStatus(golem, bot.actAsPlayer('Mara', '1')), 200)
  t.equal((await getConstruct(golem)).owner, 'Mara')
  t.equal(await getHitStatus(golem, bot.actAsPlayer('Mara', '2')), 403)

  const tams = await saveConstruct({}, await campaign.createMember('player', 'Tam'))
  t.equal(
    await getHitStatus(tams, bot.actAsPlayer('Tam', '3')),
    403,
    "a token's holder cannot be claimed",
  )
  const url = await campaign.getPlayerPath('Tam')
  t.has((await gm.patch(url, { externalId: '1' })).body, { code: 'external-id-taken' })
  await expectSuccess(gm.patch(url, { externalId: '3' }))
  t.equal(await getHitStatus(tams, bot.actAsPlayer('Tam', '3')), 200)
  t.same(await listNames(), ['Mara', 'Mira (2)', 'Tam'])
  t.equal((await bot.get(path, { 'acting-as-id': '1' })).status, 422)
  t.notMatch((await impostor.get(`${path}/players`)).text, 'externalId')
})

t.test("an open stream stops following a removed player's secrets", async (t) => {
  const campaign = await createCampaignWithPlayers()
  const { gm, path } = campaign
  const bot = await campaign.createMember('bot', 'Helper')
  const stream = await openEventStream(`${service.url}${path}/events/stream`, {
    authorization: `Bearer ${bot.token}`,
    'acting-as': 'Mira',
    'acting-as-id': '1',
  })
  t.teardown(stream.close)
  await rollInSecret(bot.actAsPlayer('Mira', '1'))
  await waitUntil(() => stream.getEvents().length === 1)
  await expectSuccess(gm.delete(await campaign.getPlayerPath('Mira')))
  await rollInSecret(bot.actAsPlayer('Mira', '2'))
  await campaign.saveConstruct()
  await waitUntil(() => stream.getEvents().at(-1).type === 'construct.created')
  t.same(
    stream.getEvents().map(({ seq }) => seq),
    [1, 2, 4],
  )
})

t.test('an owner can give a construct to a listed player', async (t) => {
  const { gm, createMember, saveConstruct, getConstructPath, listNames, getHitStatus } =
    await createCampaignWithPlayers()
  const [mira, tam] = [await createMember('player', 'Mira'), await createMember('player', 'Tam')]
  const assassin = await saveConstruct({
    hidden: true,
    owner: 'The Guild',
    design: { ...IRON_GOLEM.design, creator: 'Vex' },
  })
  t.same(await listNames(mira), ['Mira', 'Tam'])
  t.same(await listNames(), ['Mira', 'Tam', 'The Guild', 'Vex'])

  const golem = await saveConstruct({}, mira)
  const setOwner = (owner, client = mira) => client.patch(getConstructPath(golem), { owner })
  for (const owner of ['Tma', 'The Guild'])
    t.has((await setOwner(owner)).body, { code: 'unknown-name' })
  t.equal((await setOwner(null)).status, 403)
  t.equal((await setOwner('Tam', tam)).status, 403)
  t.has(await expectSuccess(setOwner('tam')), { owner: 'Tam' })
  t.same([await getHitStatus(golem, mira), await getHitStatus(golem, tam)], [403, 200])

  await expectSuccess(gm.patch(getConstructPath(assassin), { hidden: false }))
  t.same(await listNames(mira), ['Mira', 'Tam', 'The Guild'])
})
