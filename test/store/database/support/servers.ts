import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { findFreePort } from '../../../../scripts/free-port.ts'

function readOutput(command, args, options = {}) {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', ...options }).trim()
}

/** Neither Postgres nor PgBouncer runs as root. */
function createProcessOptions() {
  const cwd = mkdtempSync(join(tmpdir(), 'golemworks-server-'))
  const env = { PATH: `${readOutput('pg_config', ['--bindir'])}:${process.env.PATH}:/usr/sbin` }
  if (process.getuid() !== 0) return { cwd, env }
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(readOutput('id', [flag, 'postgres'])))
  chownSync(cwd, uid, gid)
  return { cwd, env, uid, gid }
}

async function startServer(t, [command, ...args], options, readyText) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(child, 'close')
  t.teardown(async () => {
    child.kill('SIGQUIT')
    await exited
    rmSync(options.cwd, { recursive: true })
  })
  const lines = []
  await new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      lines.push(line)
      if (line.includes(readyText)) resolve()
    })
    exited.then(() => reject(new Error(`${command} exited: ${lines.join('\n')}`)), reject)
  })
}

/** Starts PgBouncer with its default settings, and returns the URL of `databaseUrl` through it. */
export async function startPgBouncer(t, databaseUrl, poolMode) {
  const url = new URL(databaseUrl)
  const options = createProcessOptions()
  const port = await findFreePort()
  writeFileSync(join(options.cwd, 'users'), `"${url.username}" "${url.password}"\n`)
  writeFileSync(
    join(options.cwd, 'pgbouncer.ini'),
    [
      '[databases]',
      `* = host=${url.hostname} port=${url.port || 5432}`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = trust',
      'auth_file = users',
      `pool_mode = ${poolMode}`,
    ].join('\n'),
  )
  await startServer(t, ['pgbouncer', 'pgbouncer.ini'], options, 'process up')
  url.host = `127.0.0.1:${port}`
  return url.href
}

function createCertificate(name, options) {
  const args = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -addext subjectAltName=DNS:${name} -keyout ${name}.key -out ${name}.crt`
  readOutput('openssl', args.split(' '), options)
  return join(options.cwd, `${name}.crt`)
}

/** Starts a Postgres with a self-signed certificate for `localhost`, and `hbaRules` as pg_hba.conf. */
export async function startTlsPostgres(t, hbaRules) {
  const options = createProcessOptions()
  const port = await findFreePort()
  const certificatePath = createCertificate('localhost', options)
  const otherCertificatePath = createCertificate('other', options)
  readOutput('initdb', '-D data -U golemworks -A trust -E UTF8 --no-sync'.split(' '), options)
  writeFileSync(join(options.cwd, 'data/pg_hba.conf'), hbaRules.join('\n'))
  const settings = [
    'ssl=on',
    'fsync=off',
    `ssl_cert_file=${certificatePath}`,
    `ssl_key_file=${join(options.cwd, 'localhost.key')}`,
  ]
  const command = `postgres -D data -h 127.0.0.1 -p ${port} -k ${options.cwd} --${settings.join(' --')}`
  await startServer(t, command.split(' '), options, 'ready to accept connections')
  return { port, certificatePath, otherCertificatePath, socketDirectory: options.cwd }
}
