import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mock } from 'node:test'
import t from 'tap'
import { OperatorSignIn } from '../../src/application/operator-sign-in.ts'
import { hashSecret } from '../../src/model/token.ts'
import { ADMIN_TOKEN, createApiClient, createServiceClient, expectSuccess } from '../support/api.ts'
import { createEmptyDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import { requireCommand } from './support.ts'

const MINUTE_MS = 60_000
const NEEDS_SCRIPT = requireCommand('script', '--quiet', '--command', 'true', '/dev/null')

t.setTimeout(600_000)
const database = await createEmptyDatabase()

/** Runs `npm start` on a pseudoterminal. `--ignore-scripts` skips the build, which other tests are using. */
function startOnTerminal(t) {
  const env = { PATH: process.env.PATH, PORT: '0', RATE_LIMIT_PER_MINUTE: '0', ADMIN_TOKEN }
  const args = [
    '--quiet',
    '--command',
    'npm start --ignore-scripts --no-update-notifier',
    '/dev/null',
  ]
  const child = spawn('script', args, { env: { ...env, ...database } })
  const closed = once(child, 'close')
  let output = ''
  child.stdout.on('data', (data) => (output += data))
  t.teardown(async () => {
    const [, pid] = /"pid":(\d+)/.exec(output) ?? []
    process.kill(Number(pid ?? child.pid), 'SIGTERM')
    await closed
  })
  return () => output
}

t.test('a terminal gets a link that works once', NEEDS_SCRIPT, async (t) => {
  const getOutput = startOnTerminal(t)
  const [, url, code] = await waitUntil(() =>
    /(http:\S+)\/#\/sign-in\?code=(\S+)\s/.exec(getOutput()),
  )
  const { anonymous, createCampaign } = createServiceClient(url)
  t.equal((await createApiClient(url, code).get('/v1/me')).status, 401, 'the code is not a token')

  const responses = await Promise.all([1, 2].map(() => anonymous.post('/sign-in', { code })))
  const [accepted, rejected] = responses.toSorted((a, b) => a.status - b.status)
  t.match(accepted, { status: 200, headers: { 'cache-control': 'no-store' } })
  t.match(rejected, { status: 401, body: { detail: 'has already been used' } })

  const { token } = accepted.body
  t.not(token, ADMIN_TOKEN)
  const operator = createApiClient(url, token)
  const { path } = await createCampaign()
  t.match(await expectSuccess(operator.get('/v1/me')), { role: 'operator' })
  t.match(await expectSuccess(operator.patch(path, { name: 'Carzala' })), { name: 'Carzala' })

  await waitUntil(() => getOutput().includes('"method":"PATCH"'))
  t.equal(getOutput().split(code).length - 1, 1, 'no log line repeats the code')
  for (const secret of [token, ADMIN_TOKEN]) t.notMatch(getOutput(), secret)
})

t.test('a pipe gets no link, and attempts are rate-limited', async (t) => {
  const service = await startProcess(t, { ...database, RATE_LIMIT_PER_MINUTE: '6000' })
  const statuses = []
  for (let index = 0; index < 11; index++)
    statuses.push((await service.anonymous.post('/sign-in', { code: 'mistyped' })).status)
  t.same(statuses, [...Array(10).fill(401), 429])
  t.equal((await service.operator.get('/v1/me')).status, 200, 'other routes are not limited')

  const { lines, stderr } = await service.kill('SIGTERM')
  t.equal(stderr, '')
  t.notMatch(lines.join('\n'), /code=|Sign in/)
})

t.test('a code lasts for 10 minutes, and its token for 12 hours', async (t) => {
  mock.timers.enable({ apis: ['Date'] })
  t.teardown(() => mock.timers.reset())
  const signIn = new OperatorSignIn()
  const expiredCode = signIn.issueCode()
  mock.timers.tick(10 * MINUTE_MS)
  t.throws(() => signIn.exchangeCode(expiredCode), /expired after 10 minutes/)

  const code = signIn.issueCode()
  mock.timers.tick(10 * MINUTE_MS - 1)
  t.throws(() => signIn.exchangeCode(expiredCode), /from an earlier start/)
  const tokenHash = hashSecret(signIn.exchangeCode(code))
  mock.timers.tick(12 * 60 * MINUTE_MS - 1)
  t.equal(signIn.isValidToken(tokenHash), true)
  mock.timers.tick(1)
  t.equal(signIn.isValidToken(tokenHash), false)
})
