import { isDeepStrictEqual } from 'node:util'
import * as fc from 'fast-check'
import t from 'tap'
import { escapeText, unescapeText } from '../../src/application/spreadsheets/escaping.ts'
import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'
import { generateValues } from '../support/arbitrary.ts'
import { contract } from '../support/contract.ts'
import { startService } from '../support/service.ts'
import { createCsvCampaign, omitGeneratedFields, parseRecords } from './support.ts'

const service = await startService(t)

const FORMULA = /(?:^|[;\t])[=+@-]|^[\t\r]/

/** Imports the export of `campaign` into itself, and twice into another campaign. */
async function assertRoundTrip(t, campaign, query = '') {
  const constructs = await campaign.listConstructs(query)
  const file = await campaign.exportCsv(query)
  const counts = { created: 0, updated: 0, unchanged: constructs.length, differences: 0 }
  t.strictSame((await campaign.importCsv(file, '')).counts, counts, 'into the same campaign')
  const other = await createCsvCampaign(service)
  await other.importCsv(file, '')
  const copies = await other.listConstructs(query)
  const mismatches = constructs
    .map((construct, index) => [construct, copies[index]].map(omitGeneratedFields))
    .filter(([construct, copy]) => !isDeepStrictEqual(construct, copy))
  t.strictSame(
    mismatches.map(([, copy]) => copy),
    mismatches.map(([construct]) => construct),
    'into another campaign',
  )
  t.strictSame((await other.importCsv(file, '')).counts, counts, 'into another campaign, again')
}

t.test('it is a download that Excel reads as UTF-8', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.saveConstruct({ name: 'Zoë', tags: ['gate', 'north'] })
  const response = await fetch(`${service.url}${campaign.path}/constructs?format=csv`, {
    headers: { authorization: `Bearer ${campaign.token}` },
  })
  t.equal(response.headers.get('content-type'), 'text/csv; charset=utf-8')
  t.match(response.headers.get('content-disposition'), /^attachment; filename=".*\.csv"$/)
  const file = Buffer.from(await response.arrayBuffer())
  t.match(file.toString(), /^\ufeffname,kind,.*\r\nZoë,.*\r\n$/)
  t.hasStrict(parseRecords(file), [
    { tags: 'gate, north', 'design.height': '6', 'state.FT': '29', 'sheet.stats.PS': '24' },
  ])
})

t.test('no text is a formula, and each imports unchanged', async (t) => {
  const campaign = await createCsvCampaign(service)
  const texts = [
    '=1+1',
    '+1',
    '@SUM(A1)',
    '-5',
    '007',
    '1/2',
    '3 May',
    'TRUE',
    'null',
    "'quoted",
    "'=1",
    "'a'",
    ' padded ',
    '\t=1',
    'a;=1',
    'say "hi", twice',
    'two\r\nlines',
    '[x]',
    '-',
    '🗿',
  ]
  for (const text of texts)
    await campaign.saveConstruct({
      name: text,
      notes: text,
      tags: [text],
      externalId: text,
      metadata: { [text]: text, count: 7 },
    })
  const records = parseRecords(await campaign.exportCsv())
  t.strictSame(
    records.flatMap(Object.values).filter((cell) => FORMULA.test(cell)),
    [],
  )
  t.strictSame(
    records.slice(3, 6).map(({ name }) => name),
    ["'-5", "'007", "'1/2"],
  )
  await assertRoundTrip(t, campaign)
})

t.test('escaping is reversible, even after a trim', async (t) => {
  const texts = fc.string({ unit: fc.constantFrom(...`'"=-;\t\n 1a`.split(''), 'null') })
  const property = fc.property(texts, (text) => {
    const cell = escapeText(text)
    return !FORMULA.test(cell) && unescapeText(cell.trim()) === text
  })
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 20_000 }))
})

t.test('generated designs and states of every kind import again', async (t) => {
  const campaign = await createCsvCampaign(service)
  const { gm, path } = campaign
  for (const { id: kind, example, schemas, actions } of KINDS) {
    const construct = await campaign.saveConstruct({ kind, design: example, owner: 'Mira' })
    for (const action of actions)
      await campaign.applyAction(await campaign.saveConstruct({ kind, design: example }), {
        type: action.type,
        ...action.example,
      })
    await campaign.applyAction(construct, { type: 'damage', amount: 3 })
    const draft = contract.components.schemas.ConstructDraft.discriminator.mapping[kind]
    const { properties } = contract.components.schemas[draft.split('/').at(-1)]
    for (const [section, schema] of [
      ['design', schemas.design],
      ['state', schemas.override],
    ]) {
      const samples = await fc.sample(generateValues(properties[section]), { seed: 1, numRuns: 60 })
      for (const key of Object.keys(schema.properties)) {
        for (const sample of samples
          .filter((values) => key in values && values[key] !== undefined)
          .slice(0, 3)) {
          const fields = {
            design: example,
            [section]: { ...(section === 'design' && example), [key]: sample[key] },
          }
          await gm.post(`${path}/constructs`, { kind, name: key, ...fields })
        }
      }
    }
  }
  await expectSuccess(campaign.advanceClock('90 minutes'))
  t.ok((await campaign.listConstructs()).length > 100)
  await assertRoundTrip(t, campaign)
})

t.test('an edited export updates its constructs, once', async (t) => {
  const campaign = await createCsvCampaign(service)
  const golem = await campaign.saveConstruct()
  const file = (await campaign.exportCsv())
    .replace('Rusty', 'Dusty')
    .replace(',inactive,29,', ',inactive,20,')
  t.hasStrict((await campaign.importCsv(file, '')).counts, { created: 0, updated: 1 })
  t.hasStrict(await campaign.getConstruct(golem), { name: 'Dusty', state: { FT: 20 } })
  t.hasStrict((await campaign.importCsv(file, '')).counts, { unchanged: 1 })

  await expectSuccess(campaign.applyAction(golem, { type: 'archive' }))
  await assertRoundTrip(t, campaign, 'archived=true')
})

t.test('it has every match, in the order of `sort`', async (t) => {
  const campaign = await createCsvCampaign(service)
  const names = Array.from({ length: 450 }, (_, index) => `Golem ${index}`)
  await campaign.importCsv([
    'Name,Type,Height,Rank',
    'Birch,wood,9,8',
    ...names.map((name) => `${name},iron,6,10`),
  ])
  const records = parseRecords(
    await campaign.exportCsv('kind=binder-golem&type=iron&sort=-name&limit=5'),
  )
  t.strictSame(
    records.map(({ name }) => name),
    names.toReversed(),
  )
  t.notOk('design.donors' in records[0])
  t.match(await campaign.exportCsv('q=nothing'), /^name,.*\r\n$/)
})

t.test('secrets follow the role', async (t) => {
  const campaign = await createCsvCampaign(service)
  await campaign.saveConstruct({
    name: 'Open',
    owner: 'Mira',
    notes: 'Private',
    gmNotes: 'Secret',
    metadata: { a: 'Private' },
    state: { status: 'active', instructions: ['Private'] },
  })
  await campaign.saveConstruct({ name: 'Secret', owner: 'Secret owner', hidden: true })
  await campaign.saveConstruct({
    name: 'Masked',
    masked: true,
    notes: 'Secret',
    metadata: { a: 'Secret' },
  })
  t.hasStrict(parseRecords(await campaign.exportCsv()), [
    { gmNotes: 'Secret' },
    { hidden: 'true' },
    { 'design.type': 'iron' },
  ])
  for (const role of ['player', 'viewer', 'public']) {
    const client = await campaign.createMember(role)
    const file = await campaign.exportCsv('', client)
    t.notMatch(file, /Secret|gmNotes/, role)
    t.equal(/Private|Mira/.test(file), role !== 'public', role)
    const figures = Object.entries(parseRecords(file)[1]).filter(
      ([header, cell]) => cell && header.includes('.'),
    )
    t.strictSame(figures, [['state.status', 'inactive']], role)
    if (role === 'public')
      t.equal((await client.get(`${campaign.path}/constructs?format=csv&owner=Mira`)).status, 403)
  }
})
