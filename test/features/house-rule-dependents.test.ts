import t from 'tap'
import { tables } from '../../src/rules/dragonquest/tables/printed.ts'
import { ASH, createWorkshop } from '../crafting/support.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const BRONZE = { ...tables.golemTypes.iron, name: 'Bronze', aliases: [] }
const REMOVAL = { golemTypes: { Bronze: null } }

/** A golem, two open projects and a crafter use the type Bronze. */
async function createDependents() {
  const workshop = await createWorkshop(service, { silver: 100_000 })
  const url = `${workshop.path}/house-rules/dragonquest`
  await expectSuccess(workshop.gm.patch(url, { golemTypes: { Bronze: BRONZE } }))
  const ruleSeq = await workshop.getLastSeq()
  const design = { type: 'bronze', height: 6, rank: 4 }
  await workshop.saveConstruct({ name: 'Talos', design })
  await workshop.saveConstruct({ name: 'Rusty' })
  await workshop.editCrafter({ ranks: { bronze: 4 } })
  for (const name of ['Bell', 'Gong'])
    await expectSuccess(workshop.orderProject({ ...ASH, design, saveAs: { name } }))
  await expectSuccess(workshop.orderProject(ASH))
  return { ...workshop, url, ruleSeq }
}

t.test('`confirm=false` rejects the removal of a rule that is in use', async (t) => {
  const { gm, url, undoEvent, ruleSeq } = await createDependents()
  for (const { status, body } of [
    await gm.patch(`${url}?confirm=false`, REMOVAL),
    await gm.put(`${url}?confirm=false`, {}),
    await undoEvent(ruleSeq, { confirm: false }),
  ]) {
    t.same([status, body.code], [409, 'confirmation-required'])
    t.match(body.detail, /1 construct [^.]*: Talos\./)
    t.match(body.detail, /2 open projects [^.]*: making Bell, making Gong\./)
    t.match(body.detail, /1 crafter [^.]*: Ysolde\./)
  }
  t.same(Object.keys((await expectSuccess(gm.get(url))).golemTypes), ['Bronze'])

  const edit = { golemTypes: { Bronze: { NA: 5 } } }
  t.equal((await gm.patch(`${url}?confirm=false`, edit)).status, 200, 'a changed cell is accepted')
  t.same(await expectSuccess(gm.patch(`${url}?confirm=true`, REMOVAL)), {})
  const laterEdit = { golemTypes: { iron: { NA: 7 } } }
  const { status } = await gm.patch(`${url}?confirm=false`, laterEdit)
  t.equal(status, 200, 'records that were already invalid are not dependents')
})

t.test('a request without `confirm` removes a rule that is in use', async (t) => {
  const { gm, url } = await createDependents()
  t.same(await expectSuccess(gm.patch(url, REMOVAL)), {})
})

t.test('a chance that is out of range is an error that names the range and X', async (t) => {
  const { gm, path } = await service.createCampaign()
  const { body } = await gm.patch(`${path}/house-rules/realm-of-strife`, {
    sizes: { tiny: { chanceByRank: { 1: 150 } } },
  })
  t.equal(body.detail, 'sizes.tiny.chanceByRank.1 must be an integer from 0 to 100, or X.')
})
