import t from 'tap'
import { createApiClient, IRON_GOLEM, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const { operator, anonymous, models } = service

t.test('the operator creates, filters and paginates campaigns', async (t) => {
  const first = await service.createCampaign({ externalId: 'guild-1' })
  const second = await service.createCampaign()
  const page = await expectSuccess(operator.get('/v1/campaigns?limit=1'))
  const nextPage = await expectSuccess(
    operator.get(`/v1/campaigns?limit=1&cursor=${page.nextCursor}`),
  )
  t.same([page.items[0].id, nextPage.items[0].id, nextPage.nextCursor], [first.id, second.id, null])
  t.match(await expectSuccess(operator.get('/v1/campaigns?externalId=guild-1')), {
    items: [{ id: first.id }],
  })

  const expectedConflict = { status: 409, body: { code: 'external-id-taken' } }
  t.match(
    await operator.post('/v1/campaigns', { name: 'Twin', externalId: 'guild-1' }),
    expectedConflict,
  )
  t.match(await second.gm.patch(second.path, { externalId: 'guild-1' }), expectedConflict)
  t.same(await second.listAll('events'), [], 'the rejected change is not logged')
})

t.test("a GM's change to the settings is logged as an event", async (t) => {
  const { gm, path, listAll } = await service.createCampaign()
  const changed = await expectSuccess(gm.patch(path, { name: 'Carzala', playersGiveDice: true }))
  t.same(await expectSuccess(gm.get(path)), changed)
  t.match(await listAll('events'), [
    { seq: 1, summary: /name Seagate to Carzala.*players roll their own dice no to yes/ },
  ])
})

t.test('deleting a campaign requires its name', async (t) => {
  const { gm, path } = await service.createCampaign()
  t.equal((await gm.delete(path)).status, 422)
  t.equal((await gm.delete(`${path}?confirm=Carzala`)).status, 422)
  t.equal((await gm.delete(`${path}?confirm=Seagate`)).status, 204)
  t.same([(await gm.get(path)).status, (await operator.get(path)).status], [401, 404])
})

t.test(
  'a token is returned once, stored as a hash, and rejected when revoked or expired',
  async (t) => {
    const { gm, path, id, createMember } = await service.createCampaign()
    const mira = await createMember('player', ' Mira ')
    t.match(await expectSuccess(mira.get('/v1/me')), {
      name: /^Mira$/,
      role: 'player',
      campaign: { id },
    })
    t.match(await expectSuccess(operator.get('/v1/me')), { role: 'operator', campaign: null })
    t.notMatch((await gm.get(`${path}/tokens`)).text, mira.token)
    t.notMatch(JSON.stringify(await models.Token.all()), mira.token)

    await expectSuccess(gm.delete(`${path}/tokens/${mira.tokenId}`))
    t.equal((await mira.get(path)).status, 401)
    for (const [route, headers] of [
      ['constructs'],
      ['clock'],
      ['constructs', { 'acting-as': 'Bram' }],
    ]) {
      const player = await createMember('player', 'Mira')
      await expectSuccess(player.get(path))
      await expectSuccess(gm.delete(`${path}/tokens/${player.tokenId}`))
      const { status } = await player.post(`${path}/${route}`, { invalid: true }, headers)
      t.equal(status, 401, `a 401 precedes the other errors of a write to ${route}`)
    }
    t.equal((await gm.delete(`${path}/tokens/${mira.tokenId}`)).status, 404)

    const issueToken = (expiresAt) =>
      gm.post(`${path}/tokens`, { name: 'Guest', role: 'viewer', expiresAt })
    for (const invalidExpiry of [
      '2001-01-01T00:00:00Z',
      '2999-01-01T00:00',
      '2999-02-31T00:00:00Z',
      'tomorrow',
    ]) {
      t.equal((await issueToken(invalidExpiry)).status, 422, invalidExpiry)
    }
    const guest = await expectSuccess(issueToken('2999-01-01T12:00:00+12:00'))
    t.equal(guest.expiresAt, '2999-01-01T00:00:00.000Z')
    await expectSuccess(createApiClient(service.url, guest.token).get(path))
    await models.Token.where({ id: guest.id }).updateAndCount({
      expiresAt: new Date(Date.now() - 1000),
    })
    t.equal((await createApiClient(service.url, guest.token).get(path)).status, 401)
  },
)

t.test("only a viewer's token works in a URL", async (t) => {
  const campaign = await service.createCampaign()
  const getStatusWithUrlToken = async ({ token }) =>
    (await anonymous.get(`${campaign.path}?access_token=${token}`)).status
  const tokenHolders = [
    await campaign.createMember('viewer'),
    await campaign.createMember('player'),
    campaign,
    operator,
  ]
  t.same(await Promise.all(tokenHolders.map(getStatusWithUrlToken)), [200, 401, 401, 401])
})

t.test("Acting-As gives a GM's request the identity and permissions of a player", async (t) => {
  const { gm, saveConstruct, path, createMember, applyAction } = await service.createCampaign()
  const zoe = gm.actAsPlayer('Zoë')
  const golem = await saveConstruct({}, zoe)
  t.equal(golem.owner, 'Zoë')
  t.match(
    await applyAction(golem, { type: 'activate' }, await createMember('player', 'Zoe\u0308')),
    {
      status: 200,
    },
  )
  t.equal((await applyAction(golem, { type: 'deactivate' }, gm.actAsPlayer('Mira'))).status, 403)
  t.equal((await zoe.get(`${path}/tokens`)).status, 403)
  t.equal((await operator.actAsPlayer('Mira').get('/v1/campaigns')).status, 403)
  t.equal((await (await createMember('player')).actAsPlayer('Zoë').get(path)).status, 403)
  t.equal((await gm.get(path, { 'acting-as': '%E0%A4%A' })).status, 422)
})

t.test('house rules', async (t) => {
  const campaign = await service.createCampaign()
  const { gm, path } = campaign
  const url = `${path}/house-rules/kismet`
  const requestStats = (material, client = gm, query = '') =>
    client.post(`/v1/stats/custom-construct?explain=true${query}`, { size: 'tiny', material })
  const saved = await campaign.saveConstruct({
    kind: 'custom-construct',
    design: { size: 'tiny', material: 'stone' },
  })

  await expectSuccess(gm.put(url, { materials: { Stone: { hardness: 11 } } }))
  const sheet = await expectSuccess(requestStats('stone'))
  t.equal(sheet.hardness, 11)
  t.same(sheet.breakdown.hardness[0].houseRules, [
    { cell: '/materials/stone/hardness', value: 11, printed: 8 },
  ])
  t.equal(
    (await expectSuccess(requestStats('stone', operator, `&campaign=${campaign.id}`))).hardness,
    11,
  )
  t.equal(
    (await expectSuccess(requestStats('stone', anonymous))).hardness,
    8,
    'apply only to their campaign',
  )
  t.equal(
    (await expectSuccess(requestStats('stone', (await service.createCampaign()).gm))).hardness,
    8,
  )

  t.equal((await campaign.getConstruct(saved)).sheet.hardness, 8, 'do not change saved constructs')
  t.equal(
    (await expectSuccess(campaign.applyAction(saved, { type: 'recompute' }))).construct.sheet
      .hardness,
    11,
  )

  const { tables } = await expectSuccess(gm.get('/v1/rules/kismet'))
  await expectSuccess(
    gm.patch(url, { materials: { jade: { ...tables.materials.stone, name: 'Jade' } } }),
  )
  t.equal((await expectSuccess(requestStats('Jade'))).hardness, 11, 'can add materials')
  const jade = await campaign.saveConstruct({
    kind: 'custom-construct',
    design: { size: 'tiny', material: 'jade' },
  })

  const rulesBefore = await expectSuccess(gm.get(url))
  for (const [patch, pointer] of [
    [{ materials: { iron: { hardness: -1 } } }, '/materials/iron/hardness'],
    [{ materials: { iron: { hardnes: 1 } } }, '/materials/iron/hardnes'],
    [{ materials: { tin: { name: 'Tin' } } }, '/materials/tin/cpPerLb'],
    [{ materials: 7 }, '/materials'],
  ]) {
    const { status, body } = await gm.patch(url, patch)
    t.same([status, body.errors.some((error) => error.pointer === pointer)], [422, true], pointer)
  }
  t.same(await expectSuccess(gm.get(url)), rulesBefore, 'a rejected patch changes nothing')

  await expectSuccess(gm.patch(url, { materials: { stone: null } }))
  t.equal((await expectSuccess(requestStats('stone'))).hardness, 8, 'null removes a house rule')
  t.same(await expectSuccess(gm.put(url, {})), {})
  await expectSuccess(campaign.applyAction(jade, { type: 'damage', amount: 12 }))
  t.match(await campaign.applyAction(jade, { type: 'recompute' }), {
    status: 409,
    body: { detail: /jade/ },
  })
  t.equal((await expectSuccess(gm.post('/v1/stats/binder-golem', IRON_GOLEM.design))).stats.PS, 24)
})
