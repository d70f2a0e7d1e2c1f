import {
  closeSync,
  cpSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { tryLock } from 'fs-native-extensions'

/** The Postgres version in the pinned PGlite. It cannot open another major version's files. */
const POSTGRES_MAJOR_VERSION = '19'

/** Postgres requires these even when they are empty, and git, npm and object storage omit them. */
const REQUIRED_DIRECTORIES = [
  'pg_commit_ts',
  'pg_dynshmem',
  'pg_logical/mappings',
  'pg_logical/snapshots',
  'pg_notify',
  'pg_replslot',
  'pg_serial',
  'pg_snapshots',
  'pg_stat',
  'pg_stat_tmp',
  'pg_subtrans',
  'pg_tblspc',
  'pg_twophase',
  'pg_wal/archive_status',
  'pg_wal/summaries',
]

export function getClusterPath(dataDir: string): string {
  return join(dataDir, 'postgres')
}

/** Returns the function that releases the lock. The kernel also releases it at process exit. */
export function lockDataDirectory(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const descriptor = openSync(join(dataDir, 'lock'), 'a', 0o600)
  if (tryLock(descriptor)) return () => closeSync(descriptor)
  closeSync(descriptor)
  throw new Error(
    'another process has locked the directory. Stop that process, or choose another directory. ' +
      'To run several instances, give them one DATABASE_URL.',
  )
}

export function syncPath(path: string): void {
  // Windows cannot sync a directory, or a file that is open read-only.
  if (process.platform === 'win32') return
  const descriptor = openSync(path, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

function syncTree(directory: string): void {
  for (const path of readdirSync(directory, { recursive: true, encoding: 'utf8' })) {
    syncPath(join(directory, path))
  }
  syncPath(directory)
}

/** Copies through a staging directory, so that an interrupted start leaves no partial cluster. */
function copyTemplate(templatePath: string, clusterPath: string): void {
  const stagingPath = `${clusterPath}.new`
  rmSync(stagingPath, { recursive: true, force: true })
  try {
    mkdirSync(stagingPath, { mode: 0o700 })
    cpSync(templatePath, stagingPath, { recursive: true })
    syncTree(stagingPath)
    renameSync(stagingPath, clusterPath)
    syncPath(dirname(clusterPath))
  } finally {
    rmSync(stagingPath, { recursive: true, force: true })
  }
}

function assertPostgresVersion(clusterPath: string): void {
  const version = readFileSync(join(clusterPath, 'PG_VERSION'), 'utf8').trim()
  if (version === POSTGRES_MAJOR_VERSION) return
  throw new Error(
    `it contains data of Postgres ${version}, and this release embeds Postgres ${POSTGRES_MAJOR_VERSION}. ` +
      'Export each campaign with the release that wrote the directory, and import it into a new one.',
  )
}

/** Creates the cluster from `templatePath` if it is missing, and makes it ready to open. */
export function prepareCluster(dataDir: string, templatePath: string): void {
  const clusterPath = getClusterPath(dataDir)
  if (!existsSync(clusterPath)) copyTemplate(templatePath, clusterPath)
  assertPostgresVersion(clusterPath)
  for (const directory of REQUIRED_DIRECTORIES) {
    mkdirSync(join(clusterPath, directory), { recursive: true })
  }
}
