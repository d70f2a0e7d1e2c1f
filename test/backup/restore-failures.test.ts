import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { encodeLine } from '../../src/application/import-export/format.ts'
import { expectSuccess } from '../support/api.ts'
import {
  downloadBackup,
  readBackupRows,
  readBackupText,
  restoreBackup,
  spawnRestore,
  writeTemporaryFile,
} from '../support/backups.ts'
import { createEmptyDatabase, createTemporaryDirectory } from '../support/databases.ts'
import { spawnService } from '../support/process.ts'
import { buildLargeExport, postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { waitUntil } from '../support/streams.ts'

const source = await startService(t)
const campaign = await source.createCampaign()
await campaign.saveConstruct()
const backupPath = await downloadBackup(source)
const bytes = readFileSync(backupPath)
const text = readBackupText(backupPath)
const lines = text.split(/(?<=\n)/)

function editLine(index, fields) {
  const { type, data } = JSON.parse(lines[index])
  return lines.with(index, encodeLine(type, { ...data, ...fields })).join('')
}

async function listCampaigns(t, settings) {
  const service = await startService(t, settings)
  const { items } = await expectSuccess(service.operator.get('/v1/campaigns'))
  await service.stop()
  return items
}

t.test('a bad file is rejected with its cause, and creates nothing', async (t) => {
  const DATA_DIR = join(createTemporaryDirectory(), 'data')
  const cases = {
    'truncated gzip': [bytes.subarray(0, -200), /truncated/],
    'corrupt gzip checksum': [bytes.with(bytes.length - 6, bytes.at(-6) ^ 1), /corrupt \(gzip/],
    'no last line': [lines.slice(0, -1).join(''), /truncated: its `end` line is missing/],
    'no first line': [lines.slice(1).join(''), /Line 1: The `backup` line is missing/],
    'missing row': [lines.toSpliced(2, 1).join(''), /must have \d+ rows, but has \d+/],
    'changed value': [
      text.replace('Rusty', 'Dusty'),
      /Line \d+: `data` does not match `crc`, so the file is corrupt/,
    ],
    'two backups': [text + text, /No line may follow/],
    'unknown table': [editLine(1, { table: 'golems' }), /Line 2: .* no table "golems"/],
    'missing column': [editLine(1, { values: {} }), /Line 2: `values` must have the column/],
    'newer schema': [
      editLine(0, { version: '9.0.0', schema: 'f'.repeat(64), addedField: 1 }),
      /from Golemworks 9\.0\.0 .* newer than this program/,
    ],
    'newer format': [editLine(1, { values: { format: 99 } }), /newer than this program/],
    empty: ['', /The file is empty/],
    export: [(await campaign.gm.get(`${campaign.path}/export`)).text, /export of one campaign/],
    'saved error response': [
      (await source.anonymous.get('/v1/backup')).text,
      /error response.*Send a token, as "[^"]+"/,
    ],
  }
  for (const [name, [contents, message]] of Object.entries(cases)) {
    const { code, stderr } = await spawnRestore(t, { DATA_DIR }, writeTemporaryFile(contents))
      .exited
    t.match({ code, stderr }, { code: 1, stderr: message }, name)
    t.match(stderr, /^golemworks: .* Nothing was restored\.\n$/)
  }
  for (const [args, message] of [
    [['restore'], /restore takes one argument/],
    [['restore', 'missing.gz'], /no such file/],
    [['restore', '.'], /must be a regular file/],
  ]) {
    t.match(await spawnService(t, { DATA_DIR }, { args }).exited, { code: 1, stderr: message })
  }
  t.notOk(existsSync(DATA_DIR))
})

t.test(
  'a row that the database rejects leaves it empty, and data is never overwritten',
  async (t) => {
    const settings = await createEmptyDatabase()
    const duplicated = writeTemporaryFile(lines.with(lines.length - 2, lines.at(-3)).join(''))
    t.match(await spawnRestore(t, settings, duplicated).exited, {
      code: 1,
      stderr: /corrupt: a row of the table "events" occurs twice/,
    })
    t.strictSame(await listCampaigns(t, settings), [])

    const resaved = writeTemporaryFile(`\uFEFF${text.replaceAll('\n', '\r\n')}`)
    await restoreBackup(t, resaved, settings)
    t.match(await spawnRestore(t, settings, backupPath).exited, {
      code: 1,
      stderr: /is not empty \(table "campaigns" has rows\)/,
    })
    t.match(await listCampaigns(t, settings), [{ id: campaign.id }])
  },
)

t.test('an interrupted restore leaves nothing, and can be repeated', async (t) => {
  await expectSuccess(postImport(source, await buildLargeExport(source, 500, 6000)))
  const largePath = await downloadBackup(source)
  const plainPath = writeTemporaryFile(readBackupText(largePath))
  const settings = await createEmptyDatabase()
  for (const signal of ['SIGKILL', 'SIGINT']) {
    const { lines: output, kill } = spawnRestore(t, settings, plainPath)
    await waitUntil(() => output.some((line) => /^Restoring: [1-9]\d%/.test(line)))
    const { stderr } = await kill(signal)
    if (signal === 'SIGINT') t.match(stderr, /interrupted by SIGINT\. Nothing was restored/)
    t.strictSame(await listCampaigns(t, settings), [], signal)
  }
  const restored = await startService(t, await restoreBackup(t, largePath, settings))
  t.strictSame(
    readBackupRows(await downloadBackup(restored)).events,
    readBackupRows(largePath).events,
  )
})

t.test('importing a backup names the restore command', async (t) => {
  for (const contents of [bytes, text]) {
    const { body } = await source.operator.post('/v1/campaigns/import', contents, {
      'content-type': 'application/x-ndjson',
    })
    t.match(body, { code: 'invalid-import', detail: /golemworks restore/ })
  }
})
