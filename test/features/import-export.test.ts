import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import t from 'tap'
import { exportCampaign } from '../../src/application/import-export/export.ts'
import { hashSecret } from '../../src/model/token.ts'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { postImport, buildLargeExport, createSampleCampaign } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { replacePlayerIds } from '../upgrade/support/player-fields.ts'

const service = await startService(t, { IMPORT_LIMIT_MB: '2' })
const getExport = ({ gm, path }) => expectSuccess(gm.get(`${path}/export`))
const importCampaign = async (file, query?) =>
  createCampaignClient(service.url, await expectSuccess(postImport(service, file, query)))
const countRows = () =>
  Promise.all(
    ['Campaign', 'Construct', 'Event', 'Change'].map(
      async (model) => (await service.models[model].all()).length,
    ),
  )

const original = await createSampleCampaign(service)
const file = await getExport(original)
const allLines = file.trimEnd().split('\n')

t.test('an export and import round trip preserves the file and the campaign', async (t) => {
  const copy = await importCampaign(file)
  t.equal(await getExport(copy), file)
  t.notMatch(file, original.token)
  for (const collection of ['constructs', 'events']) {
    t.same(await copy.listAll(collection), await original.listAll(collection))
    for (const name of ['Zoë', 'Tam']) {
      t.same(
        await copy.listAll(collection, '', copy.gm.actAsPlayer(name)),
        await original.listAll(collection, '', original.gm.actAsPlayer(name)),
      )
    }
  }
  const history = await copy.listAll('events')
  t.match((await copy.undoEvent(history.length)).body, { code: 'cannot-undo', detail: /import/ })
  await expectSuccess(copy.undoEvent((await expectSuccess(copy.advanceClock('1 hour'))).seq))
})

t.test('an import ignores CRLF, a byte order mark and blank lines', async (t) => {
  const resaved = `\ufeff${allLines.join('\r\n \r\n')}`
  t.equal(await getExport(await importCampaign(resaved)), file)
})

t.test(
  'a truncated or corrupt file is rejected with a line number, and no rows remain',
  async (t) => {
    const rowCountsBefore = await countRows()
    const editLineWithoutCrc = (index, edit) =>
      lines.with(index, edit(lines[index]).replace(/,"crc":\d+}$/, '}'))
    const isPlayerLine = (line) => line.startsWith('{"type":"player"')
    const lines = allLines.filter((line) => !isPlayerLine(line))
    const player = JSON.parse(allLines.find(isPlayerLine)).data
    const lineCount = lines.length
    for (const [corruptLines, detail] of [
      [[], /^Line 1: The file is truncated/],
      [lines.slice(0, -1), new RegExp(`^Line ${lineCount}: The file is truncated`)],
      [[...lines.slice(0, 3), lines[3].slice(0, 99)], /^Line 4: .*not valid JSON/],
      [lines.with(1, lines[1].replace('"PS":24', '"PS":25')), /^Line 2: .*crc/],
      [
        lines.toSpliced(
          1,
          0,
          JSON.stringify({ type: 'player', data: { ...player, mergedInto: player.id } }),
        ),
        /mergedInto/,
      ],
      [lines.slice(1), /^Line 1: .*campaign line/],
      [lines.toSpliced(2, 1), new RegExp(`^Line ${lineCount - 1}: .*6 constructs`)],
      [lines.toSpliced(2, 0, lines[1]), /^Line 3: .*twice/],
      [lines.toSpliced(7, 2), /^Line 8: `seq` \(2\) must be 1/],
      [lines.toSpliced(-2, 1), new RegExp(`^Line ${lineCount - 1}: .*change`)],
      [[...lines, lines[1]], new RegExp(`^Line ${lineCount + 1}: .*closing`)],
      [
        editLineWithoutCrc(0, (line) => line.replace('"format":2', '"format":3')),
        /^Line 1: .*Upgrade/,
      ],
      [
        editLineWithoutCrc(0, (line) => line.replace('"hardness":11', '"hardness":-1')),
        /^Line 1: .*hardness/,
      ],
      [editLineWithoutCrc(1, (line) => line.replace('"FT":29', '"FT":"x"')), /^Line 2: .*FT/],
      [
        editLineWithoutCrc(1, (line) =>
          line.replace(/"createdAt":"\d+-\d+/, '"createdAt":"2027-13'),
        ),
        /^Line 2: .*not a valid timestamp/,
      ],
    ]) {
      t.match(await postImport(service, corruptLines.join('\n')), {
        status: 422,
        body: { code: 'invalid-import', detail },
      })
    }
    t.match(await postImport(service, 'x'.repeat(2 * 1024 * 1024 + 1)), {
      status: 413,
      body: { detail: /2 MB/ },
    })
    t.match(await service.operator.post('/v1/campaigns/import', {}), {
      status: 415,
      body: { detail: /x-ndjson/ },
    })
    t.same(await countRows(), rowCountsBefore)
  },
)

t.test('a file with arbitrary byte changes is rejected or imports identically', async (t) => {
  const property = fc.asyncProperty(
    fc.nat(),
    fc.nat(20),
    fc.uint8Array({ maxLength: 3 }),
    async (index, deleteCount, insertedBytes) => {
      const bytes = Buffer.from(file)
      const offset = index % bytes.length
      const { status, body } = await postImport(
        service,
        Buffer.concat([
          bytes.subarray(0, offset),
          insertedBytes,
          bytes.subarray(offset + deleteCount),
        ]),
      )
      if (status === 201)
        assert.equal(await getExport(createCampaignClient(service.url, body)), file)
      else assert.match(body.detail, /^Line \d+: /)
    },
  )
  await t.resolves(fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 100 }))
})

t.test('a duplicate externalId is rejected unless the query overrides it', async (t) => {
  const duplicateExport = await getExport(await service.createCampaign({ externalId: 'guild' }))
  t.match(await postImport(service, duplicateExport), {
    status: 409,
    body: { detail: /\?externalId=/ },
  })
  t.equal(
    (await expectSuccess(postImport(service, duplicateExport, '?externalId=copy'))).externalId,
    'copy',
  )
  t.equal(
    (await expectSuccess(postImport(service, duplicateExport, '?externalId='))).externalId,
    null,
  )
})

t.test('an export is a consistent snapshot despite concurrent writes', async (t) => {
  const campaign = await importCampaign(await buildLargeExport(service, 450, 5))
  const { gm, getConstructPath, listAll, advanceClock, undoEvent, saveConstruct } = campaign
  const constructs = await listAll('constructs', 'view=summary&limit=200')
  const { seq } = await expectSuccess(advanceClock('1 hour'))
  const expected = await getExport(campaign)

  const concurrentWrites = [
    () => undoEvent(seq),
    () => gm.delete(getConstructPath(constructs[449])),
    () =>
      gm.patch(getConstructPath(constructs[440]), {
        name: 'Late',
        gmNotes: 'x',
        design: { rank: 3 },
        confirm: true,
      }),
    () => advanceClock('5 hours'),
  ]
  let text = ''
  const context = await service.application.authenticator.authenticate({
    tokenHash: hashSecret(campaign.token),
  })
  for await (const chunk of exportCampaign(service.application, context)) {
    text += chunk
    for (const sendWrite of concurrentWrites.splice(0, 2)) await expectSuccess(sendWrite())
    await saveConstruct()
  }
  t.ok(text === expected)
})

t.test('the format 1 fixture imports completely, and accepts actions', async (t) => {
  const fixture = readFileSync('test/fixtures/format-1.jsonl', 'utf8')
  const campaign = await importCampaign(fixture)
  const parseLines = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  const listLines = (text, type) =>
    (text === fixture ? parseLines(text) : replacePlayerIds(parseLines(text)))
      .filter((line) => line.type === type)
      .map(({ data }) => data)
  const exported = await getExport(campaign)
  t.strictSame(listLines(exported, 'campaign'), [
    { ...listLines(fixture, 'campaign')[0], format: 2 },
  ])
  t.strictSame(
    listLines(exported, 'construct'),
    listLines(fixture, 'construct').map((construct) => ({
      ...construct,
      masked: false,
      archived: false,
      externalId: null,
      imageUrl: null,
      location: null,
      metadata: {},
    })),
  )
  t.strictSame(
    listLines(exported, 'event'),
    listLines(fixture, 'event').map((event) => {
      const clockChangeCount = event.gameTimeBefore === null ? 0 : 1
      return { ...event, changeCount: event.changeCount + clockChangeCount }
    }),
  )
  t.hasStrict(
    listLines(exported, 'change').filter(({ entityType }) => entityType === 'construct'),
    listLines(fixture, 'change').map(({ constructId, ...change }) => ({
      ...change,
      entityId: constructId,
    })),
  )
  t.equal(await getExport(await importCampaign(exported)), exported)
  await expectSuccess(campaign.advanceClock('1 hour'))
  const constructs = await campaign.listAll('constructs')
  t.hasStrict(constructs[0].state, {
    FT: 28,
    injuries: ['Cracked arm'],
    activeRemaining: { text: '63 hours' },
  })
  for (const construct of constructs) {
    await expectSuccess(campaign.gm.get(`${campaign.getConstructPath(construct)}?format=html`))
    await expectSuccess(campaign.applyAction(construct, { type: 'recompute' }))
  }
})

t.test("hiding or masking a construct leaves an imported copy's history unchanged", async (t) => {
  for (const flag of ['hidden', 'masked']) {
    const campaign = await service.createCampaign()
    const golem = await campaign.saveConstruct()
    const copy = await importCampaign(await getExport(campaign))
    const viewer = await copy.createMember('viewer')
    await expectSuccess(campaign.gm.patch(campaign.getConstructPath(golem), { [flag]: true }))
    t.hasStrict(
      await copy.listAll('events', '', viewer),
      [{ type: 'construct.created', constructs: [{ id: golem.id, state: golem.state }] }],
      flag,
    )
  }
})
