import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const CONTROL_FILE_STATE_OFFSET = 16
const DB_SHUTDOWNED = 1

/** Returns test options that skip the test unless `command` succeeds on this machine. */
export function requireCommand(command, ...args) {
  return { skip: spawnSync(command, args).status !== 0 && `needs ${command} ${args.join(' ')}` }
}

/** Returns Node arguments that run the module `source` before the service. */
export function createPreloadArgs(source) {
  return ['--import', `data:text/javascript,${encodeURIComponent(source)}`]
}

/** Whether the embedded Postgres recorded a clean shutdown. Always true for a Postgres server. */
export function isDatabaseClosed({ DATA_DIR }) {
  if (!DATA_DIR) return true
  const controlFile = readFileSync(join(DATA_DIR, 'postgres/global/pg_control'))
  return controlFile.readInt32LE(CONTROL_FILE_STATE_OFFSET) === DB_SHUTDOWNED
}

export function getChildPid(pid) {
  return Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'))
}

/** A wrapper that runs a command on a pseudoterminal. Ending its stdin hangs up. */
export const TERMINAL_WRAPPER = ['python3', 'test/process/terminal.py']
export const NEEDS_TERMINAL = requireCommand('python3', '-c', 'import pty')
