/** A DragonQuest attack and its odds, over HTTP. */
import t from 'tap'
import { CLAY_TARGET, MACE_GOLEM } from '../rules/dragonquest/attack-fixtures.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

t.test('an attack changes its saved target, and renders in every format', async (t) => {
  const { gm, saveConstruct, getConstructPath, applyAction } = await service.createCampaign()
  const iron = await saveConstruct({ name: 'Rusty', design: MACE_GOLEM })
  const clay = await saveConstruct({ name: 'Muddy', design: CLAY_TARGET })
  for (const golem of [iron, clay]) await expectSuccess(applyAction(golem, { type: 'activate' }))
  const attack = { type: 'attack', weapon: 'Mace', target: { construct: clay.id } }
  await expectSuccess(applyAction(iron, { ...attack, rolls: [3, 6, 86] }))
  t.hasStrict((await gm.get(getConstructPath(clay))).body.state, {
    EN: 1,
    injuries: ['Primary shoulder jarred'],
  })

  const fields = { type: 'attack', weapon: 'mace', target: { defence: 16 } }
  for (const format of ['card', 'markdown', 'discord', 'html']) {
    const renderResponse = async (path, body) =>
      (await gm.post(`${getConstructPath(iron)}/${path}?format=${format}`, body)).text
    const renderAttack = (rolls) => renderResponse('actions', { ...fields, rolls })
    const texts = [
      await renderAttack([3, 6, 86]),
      await renderAttack([100, 40]),
      await renderResponse('odds', fields),
    ]
    t.match(texts, [/76%.*d10 pulses/s, /weapon breaks/, /8\.03.*65%/s], format)
  }
})
