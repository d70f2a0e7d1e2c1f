import t from 'tap'
import { fleshGolem } from '../../src/rules/dragonquest/flesh-golem/kind.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const BLESSING = { type: 'effect', name: 'Blessing', changes: { defence: 5 }, duration: '10 min' }

t.test("an owner equips a golem, and an effect's `changes` are the GM's", async (t) => {
  const { createMember, saveConstruct, applyAction } = await service.createCampaign()
  const [owner, otherPlayer] = [await createMember('player'), await createMember('player', 'Tam')]
  const golem = await saveConstruct({}, owner)
  const request = { type: 'equip', weapon: 'mace', shield: 'kite' }
  t.equal((await applyAction(golem, request, otherPlayer)).status, 403)
  t.equal((await applyAction(golem, request, owner)).status, 200)
  t.match(await applyAction(golem, BLESSING, owner), {
    status: 403,
    body: { errors: [{ pointer: '/changes' }] },
  })
})

t.test('the clock ends an effect on an inactive golem, and undo restores it', async (t) => {
  const campaign = await service.createCampaign()
  const golem = await campaign.saveConstruct()
  const { construct } = await expectSuccess(campaign.applyAction(golem, BLESSING))
  t.hasStrict(construct.state, { status: 'inactive', defence: 18 + 5 })
  const { seq } = await expectSuccess(campaign.advanceClock('10 minutes'))
  t.strictSame((await campaign.getConstruct(golem)).state, golem.state)
  await expectSuccess(campaign.undoEvent(seq))
  t.strictSame((await campaign.getConstruct(golem)).state, construct.state)
})

t.test('cards show equipment and effects after a design edit and `recompute`', async (t) => {
  const { gm, saveConstruct, applyAction, getConstructPath } = await service.createCampaign()
  for (const fields of [{}, { kind: 'flesh-golem', design: fleshGolem.example }]) {
    const golem = await saveConstruct(fields)
    const path = getConstructPath(golem)
    for (const format of ['text', 'markdown', 'html', 'discord']) {
      const sendAction = async (action) =>
        JSON.stringify(await expectSuccess(gm.post(`${path}/actions?format=${format}`, action)))
      t.match(await sendAction({ type: 'equip', shield: 'tower' }), 'equipped Tower shield')
      t.match(await sendAction({ type: 'unequip', shield: 'tower' }), 'unequipped Tower shield')
      t.match(await sendAction(BLESSING), 'gained the effect Blessing')
      t.match(await sendAction({ type: 'dispel', name: 'blessing' }), 'lost the effect Blessing')
    }
    await expectSuccess(applyAction(golem, { type: 'equip', weapon: 'mace', shield: 'kite' }))
    await expectSuccess(applyAction(golem, BLESSING))
    await expectSuccess(gm.patch(path, { design: { rank: 11 } }))
    await expectSuccess(applyAction(golem, { type: 'recompute' }))
    const { MD, AG } = golem.sheet.stats
    const { text } = await gm.get(`${path}?format=text`)
    t.match(text, `${MD - 4} (normally ${MD})`)
    t.match(text, `${AG + 5} (normally ${AG})`)
    t.match(text, 'Mace: unranked, strike 50%')
    t.match(text, 'Effect: Blessing (Defence +5), with 10 minutes left')
  }
})
