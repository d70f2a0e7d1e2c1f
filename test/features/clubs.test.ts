/** Moving a construct between campaigns, and archiving a campaign. */
import t from 'tap'
import { createCampaignClient, expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { contract } from '../support/contract.ts'
import { buildExampleRequest, createExampleCampaign } from '../support/examples.ts'
import { createSampleCampaign, postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

async function createHouseRuledCampaign(system, patch) {
  const campaign = await service.createCampaign()
  await expectSuccess(campaign.gm.put(`${campaign.path}/house-rules/${system}`, patch))
  return campaign
}

const source = await createHouseRuledCampaign('dragonquest', { golemTypes: { iron: { NA: 7 } } })
const record = await source.saveConstruct({ owner: 'Mira', state: { status: 'active', FT: 20 } })

t.test("a GM's whole record keeps its sheet and state until `recompute`", async (t) => {
  const { saveConstruct, getConstruct, applyAction } = await service.createCampaign()
  const moved = await saveConstruct(record)
  t.strictSame(moved.ruleDifferences, [{ path: 'sheet.stats.NA', description: '7 to 8' }])
  const { sheet, state, owner } = await getConstruct(moved)
  t.strictSame([sheet, state, owner], [record.sheet, record.state, 'Mira'])
  const { construct: damaged } = await expectSuccess(
    applyAction(moved, { type: 'damage', amount: 10 }),
  )
  t.equal(damaged.state.FT, 17)
  const { construct } = await expectSuccess(applyAction(moved, { type: 'recompute' }))
  t.strictSame([construct.sheet.stats.NA, construct.state.FT], [8, 17])
  t.strictSame((await source.saveConstruct(moved)).ruleDifferences, [])
})

t.test('a record of every kind moves unchanged', async (t) => {
  const { gm, path } = await service.createCampaign()
  const records = await (await createSampleCampaign(service)).listAll('constructs')
  const { items } = await expectSuccess(gm.post(`${path}/constructs/batch`, { items: records }))
  const pickData = ({ design, sheet, state }) => ({ design, sheet, state })
  t.strictSame(items.map(pickData), records.map(pickData))
})

t.test('a house-ruled material is accepted, and `recompute` says what is missing', async (t) => {
  const { tables } = await expectSuccess(service.anonymous.get('/v1/rules/kismet'))
  const { aliases: _aliases, ...iron } = tables.materials.iron
  const club = await createHouseRuledCampaign('kismet', {
    materials: { Starmetal: { ...iron, name: 'Starmetal', hardness: 25 } },
  })
  const original = await club.saveConstruct({
    kind: 'custom-construct',
    design: { size: 'medium', material: 'starmetal' },
  })
  const { gm, path, saveConstruct, applyAction, advanceClock, listAll } =
    await service.createCampaign()
  const moved = await saveConstruct(original)
  t.equal(moved.sheet.hardness, 25)
  t.match(moved.ruleDifferences, [{ path: 'design.material', description: /not a known material/ }])
  t.equal((await listAll('constructs', 'material=Starmetal')).length, 1)
  await expectSuccess(applyAction(moved, { type: 'damage', amount: 26 }))
  await expectSuccess(advanceClock('1 day'))
  await expectSuccess(gm.get(`${path}/constructs/${moved.id}?explain=true&format=html`))
  await expectSuccess(postImport(service, await expectSuccess(gm.get(`${path}/export`))))
  t.match(await applyAction(moved, { type: 'recompute' }), {
    status: 409,
    body: { code: 'design-outdated' },
  })
})

t.test('a record whose design was edited gets a new sheet', async (t) => {
  const { gm, path, saveConstruct } = await service.createCampaign()
  const editDesign = (fields) => ({
    ...record,
    state: undefined,
    design: { ...record.design, ...fields },
  })
  const reranked = await saveConstruct(editDesign({ rank: 5 }))
  t.strictSame(
    [reranked.sheet.rank, reranked.sheet.stats.NA, reranked.ruleDifferences],
    [5, 8, undefined],
  )
  t.equal((await source.saveConstruct(editDesign({ adjustments: { NA: 2 } }))).sheet.stats.NA, 9)
  t.match(await gm.post(`${path}/constructs`, editDesign({ type: 'irn' })), {
    status: 422,
    body: { code: 'unknown-name' },
  })
})

t.test('a malformed sheet or state is a 422', async (t) => {
  const { gm, path } = await service.createCampaign()
  const { sheet, state } = record
  for (const [fields, pointer] of [
    [{ sheet: 'iron' }, '/sheet'],
    [{ sheet: { ...sheet, stats: undefined } }, '/sheet/stats'],
    [{ sheet: { ...sheet, kind: 'flesh-golem' } }, '/sheet/kind'],
    [{ sheet: { ...sheet, combat: { ...sheet.combat, attacks: [] } } }, '/sheet/combat/attacks'],
    [{ sheet: { ...sheet, typeName: 'x'.repeat(300_000) } }, '/sheet'],
    [{ design: { ...record.design, height: 'tall' } }, '/design/height'],
    [{ state: { ...state, FT: 999 } }, '/state/FT'],
  ])
    t.match(
      await gm.post(`${path}/constructs`, { ...record, ...fields }),
      { status: 422, body: { errors: [{ pointer }] } },
      pointer,
    )
})

t.test('a player cannot forge a sheet', async (t) => {
  const { gm, saveConstruct, createMember } = await service.createCampaign()
  const sheet = { ...record.sheet, stats: { ...record.sheet.stats, NA: 99 } }
  for (const client of [await createMember('player'), gm.actAsPlayer('Tam')]) {
    const saved = await saveConstruct({ sheet }, client)
    t.strictSame([saved.sheet.stats.NA, saved.ruleDifferences], [8, undefined])
  }
})

t.test("a game day and a crafter's id stay in their own campaign", async (t) => {
  const { saveConstruct } = await service.createCampaign()
  const repaired = await source.saveConstruct({
    kind: 'custom-construct',
    design: { size: 'medium', material: 'iron' },
    state: { hitPoints: 5, repairDay: 0, repairedThatDay: 20 },
  })
  t.has((await saveConstruct(repaired)).state, {
    hitPoints: 5,
    repairDay: null,
    repairedThatDay: 0,
  })
  t.strictSame((await source.saveConstruct(repaired)).state, repaired.state)

  const possessor = {
    name: 'Ysolde',
    WP: 20,
    MA: 20,
    PC: 15,
    magicResistance: 20,
    remaining: { seconds: 60, text: '1 minute' },
  }
  const possessed = await source.saveConstruct({
    state: { status: 'active', possessor: { ...possessor, crafterId: source.id } },
  })
  t.strictSame((await saveConstruct(possessed)).state.possessor, possessor)
})

const ARCHIVED = { status: 409, body: { code: 'campaign-archived' } }

t.test(
  'an archived campaign rejects every command except those on tokens and its deletion',
  async (t) => {
    const { ids, token } = await createExampleCampaign(service, { description: '' })
    const { gm, path } = createCampaignClient(service.url, { id: ids.id, token })
    const { lastSeq } = await expectSuccess(gm.patch(path, { archived: true }))
    const operations = Object.entries(contract.paths).flatMap(([template, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        ...operation,
        path: template,
        method: method.toUpperCase(),
      })),
    )
    const commands = operations.filter(({ parameters }) =>
      parameters?.some(({ name }) => name === 'Idempotency-Key'),
    )
    t.ok(commands.length > 25)
    for (const operation of commands.filter(
      ({ operationId }) => !['createCampaign', 'deleteCampaign'].includes(operationId),
    )) {
      const { url, body, headers } = buildExampleRequest(operation, {
        ...ids,
        system: 'dragonquest',
      })
      const response = await gm.sendRequest(operation.method, url, body, headers)
      if (url.includes('/tokens')) t.ok(response.status < 300, operation.operationId)
      else t.match(response, ARCHIVED, operation.operationId)
    }
    t.has(await expectSuccess(gm.get(path)), { archived: true, lastSeq })
    t.equal((await gm.delete(`${path}?confirm=Seagate`)).status, 204)
  },
)

t.test('an archived campaign is read, exported and reopened', async (t) => {
  const { gm, path, saveConstruct, createMember, listAll } = await service.createCampaign()
  const saveOnce = () => gm.post(`${path}/constructs`, IRON_GOLEM, { 'idempotency-key': 'once' })
  await expectSuccess(saveOnce())
  const link = await createMember('public', 'Site')
  await expectSuccess(gm.patch(path, { archived: true }))
  t.equal((await saveOnce()).status, 201, 'a retry returns its first result')
  t.equal((await gm.patch(path, { archived: true })).status, 200)
  t.match(await gm.patch(path, { archived: true, name: 'Other' }), ARCHIVED)
  t.equal((await expectSuccess(link.get(path))).archived, true)
  t.equal((await listAll('constructs', '', link)).length, 1)
  t.equal(
    (await listAll('events')).at(-1).summary,
    "The campaign's settings changed: archived no to yes",
  )
  const file = await expectSuccess(gm.get(`${path}/export`))
  t.equal((await expectSuccess(postImport(service, file))).archived, true)

  await expectSuccess(gm.patch(path, { archived: false }))
  t.equal((await saveConstruct()).name, 'Rusty')
})
