/** Runs the command in its arguments with TEST_DATABASE_URL set to a temporary Postgres server. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { foregroundChild } from 'foreground-child'
import { findFreePort } from './free-port.ts'

const [command, ...commandArgs] = process.argv.slice(2)
if (!command) throw new Error('Usage: node scripts/with-postgres.ts <command> [arguments]')

const binDirectory = execFileSync('pg_config', ['--bindir'], { encoding: 'utf8' }).trim()
const port = await findFreePort()
const tempDirectory = mkdtempSync(join(tmpdir(), 'golemworks-postgres-'))
/** Postgres cannot run as root. */
const isRoot = process.getuid?.() === 0

function runPostgresTool(name: string, ...args: string[]): void {
  const toolPath = join(binDirectory, name)
  execFileSync(
    isRoot ? 'runuser' : toolPath,
    [...(isRoot ? ['-u', 'postgres', '--', toolPath] : []), ...args, '-D', 'data'],
    { cwd: tempDirectory, stdio: ['ignore', 'ignore', 'inherit'] },
  )
}

function removeServer(): void {
  if (existsSync(join(tempDirectory, 'data/postmaster.pid')))
    runPostgresTool('pg_ctl', 'stop', '-m', 'immediate')
  rmSync(tempDirectory, { recursive: true, force: true })
}

process.once('exit', removeServer)
if (isRoot) execFileSync('chown', ['postgres', tempDirectory])
runPostgresTool('initdb', '-U', 'golemworks', '-A', 'trust', '-E', 'UTF8', '--no-sync')
const serverOptions = `-h 127.0.0.1 -p ${port} -c unix_socket_directories=`
runPostgresTool('pg_ctl', 'start', '-l', 'log', '-w', '-o', serverOptions)

process.env.TEST_DATABASE_URL = `postgres://golemworks@127.0.0.1:${port}/postgres`
// A signal that ends the command is raised again in this process, which then emits no `exit` event.
foregroundChild(command, commandArgs, removeServer)
