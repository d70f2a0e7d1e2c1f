import t from 'tap'
import { tables } from '../../src/rules/dragonquest/tables/printed.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

async function createHouseRules(system) {
  const { gm, path } = await service.createCampaign()
  const url = `${path}/house-rules/${system}`
  return { gm, amend: (patch) => gm.patch(url, patch), read: () => expectSuccess(gm.get(url)) }
}

const buildHeight = (feet, PS) => ({ feet, PS, MD: 9, AG: 9, EN: 9, FT: 9, weightLb: 9 })

t.test('a height row is never confused with one that has other digits', async (t) => {
  const { gm, amend, read } = await createHouseRules('dragonquest')
  const heights = {
    '1.2-ft': buildHeight(1.2, 3),
    2.1: buildHeight(2.1, 4),
    '1/2 ft': buildHeight(0.5, 2),
    6.5: buildHeight(6.5, 19),
    '6"': buildHeight(0.6, 1),
  }
  await expectSuccess(amend({ golemTypes: { stone: { heights } } }))
  await expectSuccess(amend({ golemTypes: { Stone: { heights: { '7’': { PS: 22 } } } } }))
  t.same((await read()).golemTypes.stone.heights, { ...heights, '7-ft': { PS: 22 } })
  for (const [height, PS] of [
    [12, 36],
    [6, 18],
    [1.2, 3],
    [6.5, 19],
    [7, 22],
  ]) {
    const url = `/v1/stats/binder-golem?type=stone&height=${height}&rank=0`
    t.equal((await expectSuccess(gm.get(url))).stats.PS, PS, `${height} ft`)
  }
})

t.test('a new row keeps its name as its label, and any spelling finds it', async (t) => {
  const dragonQuest = await createHouseRules('dragonquest')
  const { name: _name, aliases: _aliases, ...iron } = tables.golemTypes.iron
  await expectSuccess(dragonQuest.amend({ golemTypes: { 'Bronze ': iron } }))
  await expectSuccess(dragonQuest.amend({ golemTypes: { BRONZE: { na: 5 } } }))
  t.same(Object.keys((await dragonQuest.read()).golemTypes), ['Bronze'])
  t.has(
    await expectSuccess(dragonQuest.gm.get('/v1/stats/binder-golem?type=bronze&height=6&rank=0')),
    { typeName: 'Bronze', stats: { NA: 5 } },
  )

  const { gm, amend } = await createHouseRules('kismet')
  const names = [
    'Ironwood',
    'Half-baked Clay',
    'Steel +1',
    'Steel -1',
    'Steel 1',
    'Tin gold',
    'Gold tin',
    'かし',
    'がし',
  ]
  for (const [hardness, name] of names.entries())
    await expectSuccess(amend({ materials: { [name]: { hardness, cpPerLb: 1 } } }))
  for (const [hardness, name] of names.entries()) {
    const design = { size: 'tiny', material: name.toUpperCase() }
    const sheet = await expectSuccess(gm.post('/v1/stats/custom-construct', design))
    t.has(sheet, { hardness, madeOf: name.toLowerCase() }, name)
  }
})

t.test('two names for one row are rejected', async (t) => {
  const { amend, read } = await createHouseRules('kismet')
  for (const [materials, pointer] of [
    [{ Ironwood: { cpPerLb: 1 }, 'iron-wood': { cpPerLb: 2 } }, '/materials/iron-wood'],
    [{ Iron: { cpPerLb: 1 }, iron: { cpPerLb: 2 } }, '/materials/iron'],
    [{ 'a/b': { cpPerLb: 1, name: 'IRON' } }, '/materials/a~1b'],
  ]) {
    t.has((await amend({ materials })).body, { code: 'name-clash', errors: [{ pointer }] })
  }
  t.same(await read(), {})
})

t.test('a null can be sent twice', async (t) => {
  const { amend } = await createHouseRules('dragonquest')
  for (const [iron, removal] of [
    [{ NA: 7 }, { NA: null }],
    [{ NA: 7 }, null],
    [{ damageMultiples: { acid: 2 } }, { damageMultiples: { acid: null } }],
  ]) {
    await expectSuccess(amend({ golemTypes: { iron } }))
    t.same(await expectSuccess(amend({ golemTypes: { iron: removal } })), {})
    t.same(await expectSuccess(amend({ golemTypes: { iron: removal } })), {})
  }
})

t.test('house rules cannot grow past 256 KB', async (t) => {
  const { amend, read } = await createHouseRules('kismet')
  const addMaterial = (index) => {
    const aliases = Array.from({ length: 100 }, (_, alias) => `${index} ${alias} `.padEnd(200, 'x'))
    return amend({ materials: { [`Alloy ${index}`]: { cpPerLb: 1, aliases } } })
  }
  for (let index = 0; index < 12; index++) await expectSuccess(addMaterial(index))
  t.match((await addMaterial(12)).body, { status: 422, detail: /256 KB/ })
  t.equal(Object.keys((await read()).materials).length, 12)
})
