/** A hidden player record has no effect that anyone but a GM can observe. */
import t from 'tap'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const INSTRUCTION = { type: 'instruct', instruction: 'Guard the door' }

const rollFailure = (client, secret) =>
  expectSuccess(client.post('/v1/animations/failures', { size: 'large', secret }))
const getOwnName = async (client) => (await expectSuccess(client.get('/v1/me'))).name

/** Vex is a hidden record: the owner of a hidden construct, and a visible one's creator and master. */
async function createCampaignWithHiddenPlayer() {
  const campaign = await service.createCampaign()
  const { gm, saveConstruct, listAll, createMember } = campaign
  const assassin = await saveConstruct({ hidden: true, owner: 'Vex' })
  const guard = await saveConstruct({ design: { ...IRON_GOLEM.design, creator: 'Vex' } })
  await expectSuccess(campaign.applyAction(guard, { type: 'activate' }))
  await rollFailure(gm.actAsPlayer('Vex'), true)
  const [bot, viewer] = [await createMember('bot', 'Bot'), await createMember('viewer', 'Guest')]
  const [vex] = await listAll('players')
  const listNames = async () => (await listAll('players', '', viewer)).map(({ name }) => name)
  return { ...campaign, assassin, guard, bot, viewer, vex, listNames }
}

t.test("a name stays hidden until a GM's token sends an open event under it", async (t) => {
  const { gm, listAll, listNames } = await createCampaignWithHiddenPlayer()
  await rollFailure(gm.actAsPlayer('Countess'), true)
  t.same(await listNames(), [])
  t.equal((await listAll('events', 'type=roll.*', gm.actAsPlayer('Countess'))).length, 1)
  await rollFailure(gm.actAsPlayer('Countess'), false)
  t.same(await listNames(), ['Countess'])
})

for (const [role, externalId] of [
  ['bot', '1'],
  ['bot', undefined],
  ['gm', '1'],
] as const) {
  t.test(`a ${role} token with id ${externalId} does not reach a hidden record`, async (t) => {
    const campaign = await createCampaignWithHiddenPlayer()
    const { gm, path, guard, vex, listAll, applyAction } = campaign
    const newcomer = campaign[role].actAsPlayer('Vex', externalId)
    t.equal((await campaign.saveConstruct({}, newcomer)).owner, 'Vex')
    t.same(await listAll('events', 'type=roll.*', newcomer), [])
    t.equal((await applyAction(guard, INSTRUCTION, newcomer)).status, 403)

    const [{ id }] = await listAll('players', '', newcomer)
    await expectSuccess(gm.post(`${path}/players/${id}/merge`, { into: vex.id }))
    t.same(await campaign.listNames(), ['Vex'])
    t.equal((await listAll('events', 'type=roll.*', newcomer)).length, 1)
    t.equal((await applyAction(guard, INSTRUCTION, newcomer)).status, 200)
    const [merge] = await listAll('events', 'type=player.merged')
    t.has((await campaign.undoEvent(merge.seq)).body, { code: 'name-taken' })
  })
}

t.test('a shared name is ambiguous for a GM, and the listed player for others', async (t) => {
  const campaign = await createCampaignWithHiddenPlayer()
  const { gm, bot, viewer, path, assassin, saveConstruct, getConstructPath, listAll } = campaign
  t.equal(await getOwnName(bot.actAsPlayer('VEX')), 'VEX')
  await saveConstruct({}, bot.actAsPlayer('Mal', '1'))
  const renamed = bot.actAsPlayer('Vex', '1')
  t.equal(await getOwnName(renamed), 'Vex')
  await saveConstruct({ owner: 'vex' }, renamed)
  t.equal((await listAll('constructs', 'owner=Vex', viewer)).length, 2)
  t.equal((await listAll('events', 'by=Vex', viewer)).length, 2)

  for (const response of [
    await gm.get(`${path}/constructs?owner=Vex`),
    await gm.post(`${path}/constructs`, { ...IRON_GOLEM, owner: 'vex' }),
    await gm.actAsPlayer('Vex').get(path),
  ])
    t.match(response.body, { status: 422, code: 'ambiguous-player', detail: /hidden and a listed/ })

  const file = await expectSuccess(gm.get(`${path}/export`))
  const copy = createCampaignClient(service.url, await expectSuccess(postImport(service, file)))
  t.equal(await expectSuccess(copy.gm.get(`${copy.path}/export`)), file)
  for (const client of [campaign, copy]) {
    const revealed = client.gm.patch(client.getConstructPath(assassin), { hidden: false })
    t.equal((await expectSuccess(revealed)).owner, 'Vex (2)')
  }
  t.equal((await renamed.delete(getConstructPath(assassin))).status, 403)
})

t.test('a hidden name that was merged into a player does not identify them', async (t) => {
  const { gm, bot, path, vex, createMember } = await createCampaignWithHiddenPlayer()
  await createMember('player', 'Bram')
  await expectSuccess(gm.post(`${path}/players/${vex.id}/merge`, { into: 'Bram' }))
  t.equal(await getOwnName(bot.actAsPlayer('Vex')), 'Vex')
  t.equal(await getOwnName(gm.actAsPlayer('Vex')), 'Bram')
})

t.test('only a GM reads the event that renames a hidden player', async (t) => {
  const { gm, viewer, path, vex, listAll } = await createCampaignWithHiddenPlayer()
  const eventsBefore = await listAll('events', '', viewer)
  await expectSuccess(gm.patch(`${path}/players/${vex.id}`, { name: 'Countess' }))
  t.strictSame(await listAll('events', '', viewer), eventsBefore)
  t.equal((await listAll('events', 'type=player.updated')).length, 1)
})
