import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Config } from './config.ts'
import { generateSecret, hashSecret } from './model/token.ts'
import { StartupError } from './package.ts'

const MIN_TOKEN_LENGTH = 32

const TOKEN_FILE = 'admin-token'
/** A restore writes this in place of `TOKEN_FILE`, since a backup has only the token's hash. */
const HASH_FILE = 'admin-token.sha256'

export interface AdminToken {
  hash: string
  /** A sentence that tells the operator where the token is. */
  description: string
}

/** Writes and then renames, so that an interrupted start leaves no partial token. */
function createFile(file: string, text: string): void {
  writeFileSync(`${file}.new`, `${text}\n`, { mode: 0o600, flush: true })
  renameSync(`${file}.new`, file)
}

function readOrCreateToken(file: string): string {
  try {
    if (!existsSync(file)) createFile(file, generateSecret())
    return readFileSync(file, 'utf8').trim()
  } catch (cause) {
    throw new StartupError(`ADMIN_TOKEN is unset, and ${file} cannot be read or created`, { cause })
  }
}

/** Loads the operator's token, and creates it on first use. `dataDir` must already be locked. */
export function loadAdminToken({ adminToken, dataDir }: Config): AdminToken {
  if (adminToken) {
    return { hash: hashSecret(adminToken), description: "The operator's token is in ADMIN_TOKEN" }
  }
  const file = resolve(dataDir, TOKEN_FILE)
  const hashFile = resolve(dataDir, HASH_FILE)
  if (!existsSync(file) && existsSync(hashFile)) {
    const description = `The operator's token is the same as before the restore. If it is lost, delete ${hashFile} and restart`
    return { hash: readFileSync(hashFile, 'utf8').trim(), description }
  }
  const token = readOrCreateToken(file)
  if (token.length >= MIN_TOKEN_LENGTH) {
    return { hash: hashSecret(token), description: `The operator's token is in ${file}` }
  }
  throw new StartupError(
    `ADMIN_TOKEN is unset, and ${file} has fewer than ${MIN_TOKEN_LENGTH} characters. ` +
      'Delete the file to generate a new token.',
  )
}

/** Keeps the token with `backupHash` valid, unless `config` has a token. Returns a report. */
export function restoreAdminToken(config: Config, backupHash: string): string {
  const { adminToken, dataDir } = config
  if (!adminToken && !existsSync(resolve(dataDir, TOKEN_FILE))) {
    createFile(resolve(dataDir, HASH_FILE), backupHash)
  }
  const { hash, description } = loadAdminToken(config)
  return `${description}${hash === backupHash ? '' : ", and differs from the backup's"}.`
}
