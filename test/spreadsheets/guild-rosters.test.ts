import t from 'tap'
import { createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { createCsvCampaign, listErrorCells } from './support.ts'

const service = await startService(t)

const HEADER = 'Name,Type,Height,Rank'
const DESIGN = 'iron,6,10'

t.test('adding External IDs to an imported roster creates no duplicates', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv([HEADER, `Guard,${DESIGN}`, `Guard,${DESIGN}`])
  const rows = [`${HEADER},External ID`, ...['a', 'b', 'c'].map((id) => `Guard,${DESIGN},${id}`)]
  t.hasStrict(await campaign.importCsv(rows), { counts: { created: 1, updated: 2 } })
  t.hasStrict(await campaign.importCsv(rows), { seq: null, counts: { unchanged: 3 } })
  t.strictSame(
    (await campaign.listConstructs()).map(({ externalId }) => externalId),
    ['a', 'b', 'c'],
  )
})

t.test("Kismet's ability scores and abbreviations name their fields", async (t) => {
  const campaign = await createCsvCampaign(service)
  const report = await campaign.importCsv(
    ['Name,Size,Material,HD,Str,Dex,Current HP,AC', 'Cog,tiny,stone,2,10,12,3,99'],
    'kind=custom-construct',
  )
  t.hasStrict(report, {
    counts: { differences: 1 },
    differences: [{ field: 'sheet.armorClass.normal' }],
  })
  t.hasStrict(await campaign.listConstructs(), [
    { design: { hitDice: 2, abilities: { str: 10, dex: 12 } }, state: { hitPoints: 3 } },
  ])
})

t.test('a header that equals the key of a nested text of the sheet is metadata', async (t) => {
  const campaign = await createCsvCampaign(service)
  const report = await campaign.importCsv([
    'Name,Kind,Type,Height,Rank,Size,Essence,Storage',
    `Anvil,,${DESIGN},,,Cellar`,
    'Seat,animated object,chair,,3,small,arcane,',
  ])
  t.strictSame(report.differences, [])
  t.strictSame(
    (await campaign.listConstructs()).map(({ metadata }) => metadata),
    [{ Storage: 'Cellar' }, { Type: 'chair' }],
  )
})

t.test("a viewer does not read the GM's notes under another header", async (t) => {
  const campaign = await createCsvCampaign(service)
  const viewer = await campaign.createMember('viewer')
  const headers = ['DM notes', "GM's notes", 'GM note', 'Notes (GM only)', 'Notes (secret)']
  for (const [index, header] of headers.entries())
    await campaign.importCsv([
      `Golem name,Golem type,Height,Rank,${header}`,
      `Spy ${index},${DESIGN},traitor`,
    ])
  t.strictSame(
    (await campaign.listConstructs()).map(({ gmNotes }) => gmNotes),
    headers.map(() => 'traitor'),
  )
  t.notMatch(await campaign.exportCsv('', viewer), /traitor/)
})

t.test('a dash or n/a is no value, except in free text', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv([
    `${HEADER},Kind,id,Owner,External ID,Image URL,Status,Master,Notes`,
    `A,${DESIGN},-,-,-,-,-,-,-,-`,
    `B,${DESIGN},n/a,n/a,n/a,-,n/a,—,n/a,n/a`,
  ])
  const expected = { owner: null, externalId: null, imageUrl: null, state: { master: null } }
  t.hasStrict(await campaign.listConstructs(), [
    { ...expected, notes: '-' },
    { ...expected, notes: 'n/a' },
  ])
})

t.test('a stored dash or n/a survives an export', async (t) => {
  const source = await createCsvCampaign(service)
  const destination = await createCsvCampaign(service)
  const externalIds = ['-', 'N/A', '—', "'n/a"]
  const design = { type: 'iron', height: 6, rank: 10 }
  for (const externalId of externalIds)
    await source.gm.post(`${source.path}/constructs`, {
      kind: 'binder-golem',
      name: 'A',
      externalId,
      design,
    })
  await destination.importCsv(await source.exportCsv())
  t.strictSame(
    (await destination.listConstructs()).map(({ externalId }) => externalId),
    externalIds,
  )
})

t.test('an unknown unit in a header is reported', async (t) => {
  const campaign = await createCsvCampaign(service)
  const { columns } = await campaign.importCsv(['Name,Type,Height (cubits),Rank', `A,${DESIGN}`])
  t.match(columns[2].note, /"cubits" is not a known unit/)
})

t.test('a file that only updates reports each unknown key at its cell', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv([`${HEADER},External ID`, `A,${DESIGN},G-1`])
  const response = await campaign.postCsv(['External ID,Location', 'G1,x', 'G-1,x', 'G2,x'], '')
  t.strictSame(listErrorCells(response), ['A2', 'A4'])
  t.match(response.body.errors[0].detail, /"G1"\) matches no construct/)
})

t.test("a masked row of a viewer's export has one error, which states the cause", async (t) => {
  const source = await createCsvCampaign(service)
  const destination = await createCsvCampaign(service)
  await source.importCsv([`${HEADER},Masked`, `A,${DESIGN},yes`])
  const file = await source.exportCsv('', await source.createMember('viewer'))
  const { body } = await destination.postCsv(file)
  t.equal(body.errors.length, 1)
  t.match(body.errors[0], { row: 2, column: 'masked', detail: /only a GM's export/ })
})

t.test('the summary of a row that archives a construct states that', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.importCsv([`${HEADER},External ID`, `Anvil,${DESIGN},1`])
  const { updated } = await campaign.importCsv(['External ID,Archived', '1,yes'])
  t.equal(updated[0].summary, 'Anvil was archived')
})

t.test("importing any role's export into its campaign changes nothing", async (t) => {
  const campaign = await createSampleCampaign(service)
  const expected = await campaign.listAll('constructs')
  for (const role of ['player', 'viewer', 'public']) {
    const reader = await campaign.createMember(role, `A ${role}`)
    const { text } = await reader.get(`${campaign.path}/constructs?format=csv`)
    const headers = { 'content-type': 'text/csv' }
    const response = await campaign.gm.post(`${campaign.path}/constructs/import`, text, headers)
    t.hasStrict(response, { status: 200, body: { seq: null } }, role)
    t.strictSame(await campaign.listAll('constructs'), expected, role)
  }
})
