/** Installs `golemworks-client` as docs/client.md describes, in a project outside the repository. */
import { execFile } from 'node:child_process'
import { globSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import t from 'tap'
import { ADMIN_TOKEN } from '../support/api.ts'
import { TYPESCRIPT_5, TYPESCRIPT_7 } from '../support/compiler.ts'
import { createTemporaryDirectory } from '../support/databases.ts'
import { readCodeBlocks } from '../support/docs.ts'
import { startService } from '../support/service.ts'

const BLOCK_BYTES = 4096
const service = await startService(t)
const cwd = createTemporaryDirectory()
const runProgram = (file, args, env?) =>
  promisify(execFile)(file, args, { cwd, env: { ...process.env, ...env } })
const codeBlocks = readCodeBlocks('docs/client.md', service.url)

writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }')
await runProgram('sh', ['-ec', codeBlocks[0].code], { npm_config_offline: 'true' })

t.test('the install is one package of less than 1 MB on disk', async (t) => {
  t.same(readdirSync(join(cwd, 'node_modules')), ['.package-lock.json', 'golemworks-client'])
  const diskBytes = globSync(join(cwd, 'node_modules/**'))
    .map((path) => Math.ceil(statSync(path).size / BLOCK_BYTES) * BLOCK_BYTES)
    .reduce((sum, bytes) => sum + bytes)
  t.ok(diskBytes < 1_000_000, `${diskBytes} bytes`)
})

t.test('a strict project compiles against it, and runs', async (t) => {
  const program = readFileSync('test/clients/programs/typed-client.ts', 'utf8')
  writeFileSync(
    join(cwd, 'session.ts'),
    program.replaceAll('golemworks/client', 'golemworks-client'),
  )
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: false,
    noEmit: true,
    target: 'esnext',
    typeRoots: [resolve('node_modules/@types')],
    types: ['node'],
  }
  for (const [compiler, options] of [
    [TYPESCRIPT_5, { module: 'preserve', lib: ['esnext', 'dom'] }],
    [TYPESCRIPT_7, { module: 'nodenext', lib: ['esnext', 'dom'] }],
    [TYPESCRIPT_7, { module: 'nodenext', lib: ['esnext'], skipLibCheck: true }],
  ]) {
    const config = { compilerOptions: { ...compilerOptions, ...options } }
    writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify(config))
    const { code, stdout } = await runProgram(process.execPath, [resolve(compiler)]).catch(
      (error) => error,
    )
    t.strictSame({ code, stdout }, { code: undefined, stdout: '' }, `${compiler} ${options.lib}`)
  }
  const script = `import { playSession } from './session.ts'; await playSession(...process.argv.slice(1))`
  await t.resolves(runProgram(process.execPath, ['-e', script, service.url, ADMIN_TOKEN]))
})

t.test('the examples in docs/client.md run in order', async (t) => {
  const campaign = await service.createCampaign()
  const examples = codeBlocks.filter(({ language }) => language === 'js').map(({ code }) => code)
  const env = { CAMPAIGN: campaign.id, TOKEN: campaign.token }
  const { stdout } = await runProgram(
    process.execPath,
    ['--input-type=module', '-e', examples.join('\n')],
    env,
  )
  t.match(stdout, /^24 # .*\n404 not-found\nRusty inactive\nopen\nRusty joined the campaign\n$/s)
})
