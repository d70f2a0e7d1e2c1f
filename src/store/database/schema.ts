import type { ClientBase } from 'pg'
import type { BaseLogger } from 'pino'
import { StartupError } from '../../package.ts'
import { checkOutClient } from './client-checkout.ts'
import { CONTRACT_HASH, isKnownContract } from './contracts.ts'
import { describeError } from './errors.ts'
import { revokePublicPrivileges } from './privileges.ts'
import { CONTRACT_SCHEMA } from './schema-name.ts'
import { readContractHash, writeContractHash } from './schema-version.ts'
import type { Server } from './server.ts'
import { runWithStatementTimeout } from './timeouts.ts'

/** The lock that Prisma 7 and version 0.1 hold while they migrate. */
const MIGRATION_LOCK = 72707369

/** At a stricter isolation level, an instance would not see the migration that it waited for. */
export const BEGIN_MIGRATION = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL DateStyle = ISO;
  SET LOCAL statement_timeout = 0;
  SET LOCAL lock_timeout = 0;
  SET LOCAL idle_in_transaction_session_timeout = 0;
  SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`

/** Migrates between two contract hashes after `BEGIN_MIGRATION`. Without `from`, it creates the tables. */
export async function migrateSchema(
  client: ClientBase,
  schema: string,
  log: BaseLogger,
  { from, to = CONTRACT_HASH }: { from?: string; to?: string },
): Promise<void> {
  // Imported on demand, because it is large and stays in memory.
  const { applyMigrations } = await import('./migrator.ts')
  log.info({ schema }, from ? 'migrating the database' : 'creating the tables')
  await applyMigrations(client, schema, from, to)
  await writeContractHash(client, schema, from, to)
  await revokePublicPrivileges(client, schema, log)
}

async function readStoredHash({ pool }: Server, schema: string): Promise<string | undefined> {
  await using checkout = await checkOutClient(pool)
  return await readContractHash(checkout.client, schema)
}

async function migrateUnderLock(
  client: ClientBase,
  schema: string,
  log: BaseLogger,
): Promise<void> {
  await client.query(BEGIN_MIGRATION)
  const from = await readContractHash(client, schema)
  if (from !== CONTRACT_HASH) await migrateSchema(client, schema, log, { from })
  await client.query('COMMIT')
}

/**
 * Migrates in one transaction, if a migration is due. Concurrent instances wait for a lock.
 * `beforeMigration` is called only if the tables of an earlier release exist.
 */
export async function prepareSchema(
  server: Server,
  settingName: string,
  log: BaseLogger,
  beforeMigration?: (storedHash: string) => Promise<void>,
): Promise<void> {
  const { pool, schema = CONTRACT_SCHEMA } = server
  try {
    const storedHash = await readStoredHash(server, schema)
    const isCurrent = storedHash === CONTRACT_HASH
    if (!isCurrent && storedHash && isKnownContract(storedHash)) await beforeMigration?.(storedHash)

    await using checkout = await checkOutClient(pool)
    const { client } = checkout
    // Restoring a dump grants the default privileges again.
    if (isCurrent) await revokePublicPrivileges(client, schema, log)
    else await runWithStatementTimeout(undefined, () => migrateUnderLock(client, schema, log))
  } catch (error) {
    if (error instanceof StartupError) throw error
    throw new StartupError(`Cannot open the database in ${settingName}: ${describeError(error)}`)
  }
}
