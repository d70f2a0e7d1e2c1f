import t from 'tap'
import { createApiClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

t.test('a bot must send Acting-As, and is never more than a player', async (t) => {
  const { path, createMember, saveConstruct, listAll } = await service.createCampaign()
  const bot = await createMember('bot', 'Helper')
  await saveConstruct({ hidden: true })
  t.match((await bot.get(path)).body, { status: 403, detail: /Acting-As/ })
  t.equal((await bot.post(`${path}/clock`, { by: 60 })).status, 403)
  for (const name of ['Mira', 'GM', 'Operator']) {
    const player = bot.actAsPlayer(name)
    t.same(await listAll('constructs', '', player), [])
    t.equal((await player.post(`${path}/clock`, { by: 60 })).status, 403)
    t.equal((await player.get(`${path}/tokens`)).status, 403)
  }
})

t.test('an event records its token for the GM, and can be found by its actor', async (t) => {
  const { gm, createMember, saveConstruct, advanceClock, listAll } = await service.createCampaign()
  const [bot, mira] = [await createMember('bot', 'Helper'), await createMember('player', 'Mira')]
  const golem = await saveConstruct({}, bot.actAsPlayer('Mira'))
  await saveConstruct({ hidden: true })
  await saveConstruct({}, mira)
  await saveConstruct({}, bot.actAsPlayer('Tam'))
  await expectSuccess(advanceClock(60))
  const listSeqs = async (query, client = gm) =>
    (await listAll('events', query, client)).map(({ seq }) => seq)
  t.same(
    (await listAll('events', 'by=mira&limit=1')).map(({ tokenId }) => tokenId),
    [bot.tokenId, mira.tokenId],
  )
  t.same(await listSeqs('by=gm&order=desc'), [5, 2])
  t.same(await listSeqs('by=GM', mira), [5])
  t.same(await listSeqs('by=GM&type=construct.*'), [2])
  t.same(await listSeqs(`by=Mira&construct=${golem.id}`), [1])
  t.same(await listSeqs(`by=Tam&construct=${golem.id}`), [])
  t.notMatch(JSON.stringify(await listAll('events', '', mira)), 'tokenId')
})

t.test("revoking a departed GM's token can take what it created with it", async (t) => {
  const { gm: firstGm, path } = await service.createCampaign()
  async function issueToken(issuer, name, role = 'gm') {
    const { token, id } = await expectSuccess(issuer.post(`${path}/tokens`, { name, role }))
    return { ...createApiClient(service.url, token), id }
  }
  const { tokenId: firstGmId } = await expectSuccess(firstGm.get('/v1/me'))
  const successor = await issueToken(firstGm, 'Heir')
  await issueToken(successor, 'Mira', 'player')
  const intermediate = await issueToken(firstGm, 'Intermediate')
  await issueToken(intermediate, 'Spare')
  for (const issuer of [firstGm, intermediate, successor])
    await expectSuccess(issuer.post(`${path}/webhooks`, { url: `${service.url}/nowhere` }))
  await expectSuccess(firstGm.delete(`${path}/tokens/${intermediate.id}`))

  await expectSuccess(successor.delete(`${path}/tokens/${firstGmId}?cascade=true`))
  t.has((await expectSuccess(successor.get(`${path}/tokens`))).items, {
    length: 2,
    0: { name: 'Heir', createdBy: { name: 'GM', tokenId: firstGmId } },
    1: { name: 'Mira', createdBy: { name: 'Heir', tokenId: successor.id } },
  })

  t.same(
    (await expectSuccess(successor.get(`${path}/webhooks`))).items.map(
      ({ createdBy }) => createdBy,
    ),
    [{ name: 'Heir', tokenId: successor.id }],
  )

  await issueToken(successor, 'Second')
  t.has((await successor.delete(`${path}/tokens/${successor.id}?cascade=true`)).body, {
    code: 'last-gm-token',
  })
  await expectSuccess(service.operator.delete(`${path}/tokens/${successor.id}?cascade=true`))
  t.same((await expectSuccess(service.operator.get(`${path}/tokens`))).items, [])
})

t.test('a GM cannot revoke the last GM token', async (t) => {
  const { gm, path, createMember } = await service.createCampaign()
  const url = `${path}/tokens/${(await expectSuccess(gm.get('/v1/me'))).tokenId}`
  await createMember('player')
  t.has((await gm.delete(url)).body, { status: 409, code: 'last-gm-token' })
  await createMember('gm')
  t.equal((await gm.delete(url)).status, 204)
})

t.test('a token that was in use gets a 401 once its `expiresAt` has passed', async (t) => {
  const { path, createMember, saveConstruct } = await service.createCampaign()
  const mira = await createMember('player')
  await saveConstruct({}, mira)
  await service.models.Token.where({ id: mira.tokenId }).updateAndCount({
    createdAt: new Date(Date.now() - 60_000),
    expiresAt: new Date(Date.now() - 1000),
  })
  const expected = { status: 401, body: { code: 'invalid-token' } }
  // The write is first, because a read would evict the token from the cache of recent tokens.
  t.hasStrict(await mira.post(`${path}/constructs`, IRON_GOLEM), expected)
  t.hasStrict(await mira.get(path), expected)
})
