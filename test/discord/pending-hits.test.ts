import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { EPHEMERAL, PUBLIC, startBotService } from './members.ts'

const { createTable } = await startBotService(t)

t.test("a player's hit on the GM's construct waits, and the GM applies it once", async (t) => {
  const { gm, mira, campaign } = await createTable()
  await expectSuccess(campaign.gm.patch(campaign.path, { playersGiveDice: true }))
  await campaign.saveConstruct({ owner: 'Mira', state: { status: 'active' } })
  const left = await campaign.saveConstruct({
    name: 'Left',
    design: { type: 'clay', height: 6, rank: 5 },
  })
  const readFatigue = async () => (await campaign.getConstruct(left)).state.FT

  // Unarmed, the golem deals a d10 less 1, and clay has NA 2.
  t.match(
    await mira.run('golem attack', { construct: 'Rusty', target: 'Left', dice: '20 9' }),
    PUBLIC('the GM applies'),
  )
  t.equal(await readFatigue(), 21)
  t.strictSame(await mira.suggest('golem-gm hit', 'hit'), [])

  const [{ name, value: hit }] = await gm.suggest('golem-gm hit', 'hit', 'left')
  t.match(name, 'Rusty attacked Left')
  t.match(await gm.run('golem-gm hit', { hit }), PUBLIC('FT 21 to 15'))
  t.match(await gm.run('golem-gm hit', { hit }), EPHEMERAL(/applied|pending/))
  t.equal(await readFatigue(), 15)
})
