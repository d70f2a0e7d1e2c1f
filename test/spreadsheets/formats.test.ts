/** A file as people save or type it gives the same result as a clean one, or an error that names the cause. */
import t from 'tap'
import { startService } from '../support/service.ts'
import { createCsvCampaign, listErrorCells, omitGeneratedFields } from './support.ts'

const service = await startService(t)

const CANONICAL_CSV = [
  'name,type,height,rank,owner,external id,notes',
  'Anvil,iron,6,10,Søren,A-1,"Slow; sturdy, loyal"',
  'Poupée,rag and string,1.5,6,Inès,A-2,Costs 5 €',
]
const SEMICOLON_CSV = [
  'Roll of the lodge – autumn;;;;;;',
  ';;;;;;',
  'Name;TYPE;Height (ft);Rank;Owner;External ID;Notes',
  'Anvil ;Iron;6\';10,0;Søren;A-1;"Slow; sturdy, loyal"',
  ';;;;;;',
  ' Poupée;Rag & String;1,5;6;Inès;A-2;Costs 5 €',
  '',
].join('\r\n')
const TAB_SEPARATED_CSV = SEMICOLON_CSV.replace(/;(?! )/g, '\t')

const encodeWindows1252 = (text) =>
  Buffer.from(text.replace('–', '\x96').replace('€', '\x80'), 'latin1')

async function importIntoNewCampaign(file, query?) {
  const campaign = await createCsvCampaign(service)
  const report = await campaign.importCsv(file, query)
  return { report, constructs: (await campaign.listConstructs()).map(omitGeneratedFields) }
}

t.test('each way of saving a sheet gives the same constructs', async (t) => {
  const { constructs: expected } = await importIntoNewCampaign(CANONICAL_CSV)
  t.hasStrict(expected, [
    {
      name: 'Anvil',
      owner: 'Søren',
      notes: 'Slow; sturdy, loyal',
      sheet: { stats: { PS: 24, EN: 34 } },
    },
    {
      name: 'Poupée',
      externalId: 'A-2',
      design: { height: 1.5 },
      sheet: { stats: { PS: 8, EN: 6 } },
    },
  ])
  const files = {
    'Windows-1252 with semicolons': encodeWindows1252(SEMICOLON_CSV),
    'UTF-8 with a BOM': `\ufeff${SEMICOLON_CSV}`,
    'UTF-16LE with tabs': Buffer.from(`\ufeff${TAB_SEPARATED_CSV}`, 'utf16le'),
    'UTF-16BE with tabs': Buffer.from(`\ufeff${TAB_SEPARATED_CSV}`, 'utf16le').swap16(),
    'carriage returns': CANONICAL_CSV.join('\r'),
    'a title with commas': `Golems, dolls, and others\n\n${SEMICOLON_CSV}`,
    'a sep= line': `sep=;\n${SEMICOLON_CSV}`,
    'a repeated header': [CANONICAL_CSV[0], CANONICAL_CSV[1], CANONICAL_CSV[0], CANONICAL_CSV[2]],
    'spaces around quoted cells': CANONICAL_CSV.map((line) =>
      line.replace(/,(?! )/g, ' , ').concat(' '),
    ),
    'hundreds of empty columns': CANONICAL_CSV.map((line) => line + ','.repeat(1000)),
  }
  for (const [label, file] of Object.entries(files))
    t.strictSame((await importIntoNewCampaign(file)).constructs, expected, label)
})

t.test('a unit in a header applies to a bare number', async (t) => {
  const { constructs } = await importIntoNewCampaign([
    'Name;Type;Height in cm;Rank;Active remaining (hours)',
    'A;iron;182,88;10;2',
    `B;iron;5'6";10;30 min`,
  ])
  t.strictSame(
    constructs.map(({ design, state }) => [design.height, state.activeRemaining.seconds]),
    [
      [6, 7200],
      [5.5, 1800],
    ],
  )
})

t.test('a number with two readings needs `decimal`', async (t) => {
  const file = ['Name;Size;Material;Weight', 'Cart;medium;wood;1,500']
  const campaign = await createCsvCampaign(service)
  const response = await campaign.postCsv(file, 'kind=custom-construct')
  t.hasStrict(response.body.errors, [{ row: 2, column: 'Weight', cell: 'D2' }])
  t.match(response.body.detail, '"1,500" is ambiguous: it could mean 1.5 or 1500')

  const doll = ['Name;Type;Height;Rank;Body cost', 'Doll;rag and string;1,500;6;1 200']
  const { constructs } = await importIntoNewCampaign(doll, 'kind=binder-golem&decimal=comma')
  t.hasStrict(constructs[0].design, { height: 1.5, bodyCost: 1200 })
  const integer = await importIntoNewCampaign([
    'Name;Type;Height;Rank;Body cost',
    'A;iron;6;1;1.200',
  ])
  t.equal(integer.constructs[0].design.bodyCost, 1200, 'an integer field has one reading')
})

t.test('`EN` is the current value, unless the file lists the other statistics', async (t) => {
  const readEndurance = async (header, cells) => {
    const { report, constructs } = await importIntoNewCampaign([
      `Name,Type,Height,Rank,${header}`,
      `A,iron,6,10,${cells}`,
    ])
    return [constructs[0].state.EN, report.differences.map(({ field }) => field)]
  }
  t.strictSame(await readEndurance('EN', '30'), [30, []])
  t.strictSame(await readEndurance('PS,EN', '24,30'), [34, ['sheet.stats.EN']])
  t.strictSame(await readEndurance('PS,EN,Current EN', '24,34,30'), [30, []])
  t.strictSame(await readEndurance('PS,EN (max),EN', '24,34,30'), [30, []])
})

t.test('a computed figure matches in any notation, and a difference is reported', async (t) => {
  const { report, constructs } = await importIntoNewCampaign([
    'Name;Type;Height;Rank;PS;Weight (kg);Active duration;Material cost;Base chance;Date made',
    'A;iron;6;10;24;180;2 days 18 hours;1.000 sp;60%;1 Thaw',
    'B;iron;6;10;23;396;66;1000;-;',
  ])
  t.strictSame(report.differences, [
    { row: 3, column: 'PS', name: 'B', field: 'sheet.stats.PS', given: '23', computed: '24' },
    {
      row: 3,
      column: 'Weight (kg)',
      name: 'B',
      field: 'sheet.weightLb',
      given: '396',
      computed: '396',
    },
  ])
  t.strictSame(
    constructs.map(({ metadata }) => metadata),
    [{ 'Date made': '1 Thaw' }, {}],
  )
})

t.test('a header that is ambiguous or repeated is one error', async (t) => {
  const campaign = await createCsvCampaign(service)
  const rows = ['A,medium,iron,20', 'B,medium,iron,20']
  const ambiguous = await campaign.postCsv(
    ['Name,Size,Material,Hit points', ...rows],
    'kind=custom-construct',
  )
  t.strictSame(listErrorCells(ambiguous), ['D1'])
  t.match(
    ambiguous.body.detail,
    /ambiguous.*`design.hitPoints` or `state.hitPoints` or `sheet.hitPoints`/,
  )
  const repeated = await campaign.postCsv(
    ['Name,Size,Material,SIZE', ...rows],
    'kind=custom-construct',
  )
  t.strictSame(listErrorCells(repeated), ['D1'])
  t.match(repeated.body.detail, 'Columns B ("Size") and D ("SIZE") both hold `design.size`')
})

t.test('a 422 lists every bad cell, and nothing is saved', async (t) => {
  const campaign = await createCsvCampaign(service)
  const response = await campaign.postCsv([
    'Roster',
    'Name,Type,Height,Rank,Hidden,FT,EN,Notes,External ID,Image URL',
    'Good,iron,6,10,no,,,"two\nlines",X-1',
    '',
    'Bad,irn,tall,ten,perhaps',
    ',iron,99,21',
    'Hurt,iron,6,10,,30,35,,X-1,not a URL',
    'Wide,iron,6,10,,,,,,,extra',
    'Small,rag and strng,1.5,6',
  ])
  t.equal(response.status, 422)
  t.strictSame(listErrorCells(response), 'B5 C5 D5 E5 A6 C6 D6 F7 G7 I7 J7 K8 B9'.split(' '))
  t.hasStrict(response.body.errors[0], { pointer: '/design/type', row: 5, column: 'Type' })
  for (const collection of ['constructs', 'events'])
    t.strictSame(await campaign.listAll(collection), [])
})

t.test('an unusable file names its cause', async (t) => {
  const campaign = await createCsvCampaign(service)
  const cases = [
    ['', 422, 'no header'],
    [Buffer.from('PK\x03\x04\x00\xff', 'latin1'), 422, 'Save the sheet as CSV'],
    [['Name,Type', '', '"A,iron', 'B,iron'], 422, /Row 3 .* not closed/],
    [['Name,Type,Rank', 'A,iron,1', 'B,iron,1'], 422, /1 error.* height is required. Add a column/],
    [['ID,Name,Type,Height,Rank', '7,A,iron,6,1'], 422, 'make the header "External ID"'],
    [['Name,Type,Height,Rank,design.hieght', 'A,iron,6,1,6'], 422, 'not a field of binder-golem'],
    [['Name,Type,Height,Rank,__proto__', 'A,iron,6,1,6'], 422, 'Cell E2'],
    [['Name,Type,Height,Rank,External ID', 'A,iron,6,1,a\0'], 422, /Cell E2: .* NUL/],
    [`Name\n${'A\n'.repeat(20_001)}`, 413, '20,000 rows'],
    [`Name${',A'.repeat(250)}`, 413, '250 columns'],
    [`Name\n${'A'.repeat(300_000)}`, 422, 'Row 2 exceeds 256 KB'],
  ]
  for (const [file, status, detail] of cases)
    t.match(await campaign.postCsv(file), { status, body: { detail } }, String(detail))
  t.match((await campaign.postCsv(['Name', 'A', 'B'], '')).body.detail, /1 error.*`\?kind=`/)
  t.equal((await campaign.gm.post(`${campaign.path}/constructs/import`, {})).status, 415)
})
