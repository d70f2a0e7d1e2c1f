import t from 'tap'
import { kind as fleshGolem } from '../../src/rules/dragonquest/flesh-golem/index.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

t.test('a player gets an instant golem only by a roll', async (t) => {
  const { path, createMember } = await service.createCampaign()
  const player = await createMember('player')
  const design = { ...IRON_GOLEM.design, instant: { spellRank: 20, master: 'Ysolde' } }
  t.match((await player.post(`${path}/constructs`, { ...IRON_GOLEM, design })).body, {
    status: 403,
    detail: /instant/,
  })
  let construct
  for (let attemptCount = 0; !construct && attemptCount < 60; attemptCount++) {
    ;({ construct } = await expectSuccess(
      player.post('/v1/spells/instant-golem/attempts', {
        design: { type: 'clay', height: 3, rank: 5 },
        adept: { MA: 25 },
        spellRank: 20,
        saveAs: { name: 'Mud' },
      }),
    ))
  }
  t.equal(construct.design.instant.spellRank, 20)
})

t.test('the remaining GM token must expire no earlier than the revoked one', async (t) => {
  const { gm, path } = await service.createCampaign()
  const url = `${path}/tokens/${(await expectSuccess(gm.get('/v1/me'))).tokenId}`
  const issueToken = () =>
    expectSuccess(
      gm.post(`${path}/tokens`, { name: 'Guest', role: 'gm', expiresAt: '2999-01-01T00:00:00Z' }),
    )
  const { id } = await issueToken()
  t.has((await gm.delete(url)).body, { status: 409, code: 'last-gm-token' })
  t.equal((await gm.delete(`${path}/tokens/${id}`)).status, 204)
})

t.test('`by` distinguishes a player from a token of the same name by id', async (t) => {
  const { gm, createMember, saveConstruct, listAll } = await service.createCampaign()
  const user = (await createMember('bot', 'Helper')).actAsPlayer('GM')
  await saveConstruct()
  await saveConstruct({}, user)
  const listSeqs = async (by, client?) =>
    (await listAll('events', `by=${by}`, client)).map(({ seq }) => seq)
  const { tokenId } = await expectSuccess(gm.get('/v1/me'))
  const [player] = await listAll('players')
  t.same(await listSeqs('GM'), [1, 2])
  t.same(await listSeqs(tokenId), [1])
  t.same(await listSeqs(`${tokenId}&type=construct.*`), [1])
  t.same(await listSeqs(player.id), [2])
  t.same(await listSeqs(tokenId, user), [])
})

t.test('the role public reads no donor name', async (t) => {
  const { createMember, saveConstruct, getConstruct } = await service.createCampaign()
  const golem = await saveConstruct({ kind: 'flesh-golem', design: fleshGolem.example })
  const record = await getConstruct(golem, await createMember('public'))
  t.notMatch(JSON.stringify(record), /Ogre|Elf/)
  t.equal(record.sheet.talents[0].donor, 'Donor 2')
})

t.test('a name needs a visible character', async (t) => {
  const { gm, path, createMember, listAll } = await service.createCampaign()
  await createMember('player')
  const [player] = await listAll('players')
  const name = '\u200b \u3164'
  for (const response of [
    await gm.post(`${path}/tokens`, { name, role: 'gm' }),
    await gm.patch(`${path}/players/${player.id}`, { name }),
    await gm.post(`${path}/constructs`, { ...IRON_GOLEM, owner: name }),
    await gm.actAsPlayer(name).get(path),
  ])
    t.match(response.body, { status: 422, detail: /visible character/ })
})
