import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import t from 'tap'
import { expectSuccess, createServiceClient } from './support/api.ts'
import { NEEDS_EMBEDDED, createTemporaryDirectory } from './support/databases.ts'
import { spawnService, startProcess } from './support/process.ts'
import { startService } from './support/service.ts'

t.test('--help and --version', async (t) => {
  const runCli = (...args) => spawnService(t, {}, { args }).exited
  t.match((await runCli('--help')).lines.join('\n'), /Usage: golemworks.*DATABASE_URL.*DATA_DIR/s)
  t.same((await runCli('--version')).lines, [
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  ])
})

t.test(
  'the first start creates the data directory and admin token, and locks the directory',
  NEEDS_EMBEDDED,
  async (t) => {
    const settings = { DATA_DIR: join(createTemporaryDirectory(), 'new'), ADMIN_TOKEN: '' }
    const firstProcess = await startProcess(t, settings)
    const file = join(settings.DATA_DIR, 'admin-token')
    const token = readFileSync(file, 'utf8').trim()
    t.equal(statSync(file).mode & 0o777, 0o600)
    t.match(firstProcess.lines.at(-1), new RegExp(`${firstProcess.url}/docs.*${file}`))
    const { path } = await createServiceClient(firstProcess.url, token).createCampaign()

    t.match(await spawnService(t, settings).exited, {
      code: 1,
      stderr: /DATA_DIR.*another process has locked/,
    })
    t.notMatch((await firstProcess.kill()).lines.join(), token)
    await expectSuccess(
      createServiceClient((await startProcess(t, settings)).url, token).operator.get(path),
    )
  },
)

t.test('a data directory from another Postgres version is rejected', NEEDS_EMBEDDED, async (t) => {
  const DATA_DIR = createTemporaryDirectory()
  mkdirSync(join(DATA_DIR, 'postgres'))
  writeFileSync(join(DATA_DIR, 'postgres/PG_VERSION'), '17\n')
  t.match(await spawnService(t, { DATA_DIR }).exited, { code: 1, stderr: /Postgres 17.*Export/ })
})

t.test('a database with an unknown migration is rejected', async (t) => {
  const { models, createCampaign, stop, settings } = await startService(t)
  const { id } = await createCampaign()
  await models.Campaign.where({ id }).updateAndCount({ format: 3 })
  await stop()
  t.match(await spawnService(t, settings).exited, {
    code: 1,
    stderr: /in format 3.*Upgrade Golemworks/,
  })
})
