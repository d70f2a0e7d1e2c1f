import sqlFamily from '@prisma/orm-family-sql/family/control'
import postgresAdapter from '@prisma/orm-target-postgres/adapter/control'
import postgresDriver from '@prisma/orm-target-postgres/driver/control'
import postgresTarget from '@prisma/orm-target-postgres/target/control'
import { createControlClient, type ControlClient } from '@prisma/orm-toolchain/cli/control-api'
import { Client, escapeIdentifier, type ClientBase } from 'pg'
import { MIGRATIONS_PATH as migrationsDir, readContract } from './contracts.ts'
import { MigrationDriver } from './migration-driver.ts'
import { TABLE_NAMES } from './privileges.ts'
import { findTables, FORMAT_1_TABLES } from './schema-version.ts'

const invocation = { cwd: migrationsDir, configPath: undefined, dbGiven: true }

function createMigrationError(failure: {
  summary?: string
  message?: string
  why?: string
}): Error {
  return new Error(`the migration failed: ${failure.summary ?? failure.message} (${failure.why})`)
}

/** The migrator would skip a table that exists, and then alter it. */
async function assertNoNameConflict(client: ClientBase, schema: string): Promise<void> {
  const [name] = await findTables(client, schema, [...TABLE_NAMES, 'receipts'])
  if (name === undefined) return
  throw new Error(
    `table "${name}" in schema "${schema}" belongs to another application. Add ?schema=<name> to the URL.`,
  )
}

/** Otherwise an upgrade with `?schema=` in its URL would appear to have lost every campaign. */
async function assertNoFormat1Tables(client: ClientBase): Promise<void> {
  const [{ schema }] = (await client.query('SELECT current_schema() AS schema')).rows
  if ((await findTables(client, schema, FORMAT_1_TABLES)).length < FORMAT_1_TABLES.length) return
  throw new Error(
    `version 0.1 ignored ?schema= and stored its data in schema "${schema}". Remove the parameter to open that data.`,
  )
}

/** CREATE SCHEMA IF NOT EXISTS needs a privilege on the database, even if the schema exists. */
async function ensureSchema(client: ClientBase, schema: string): Promise<void> {
  const name = escapeIdentifier(schema)
  const { rowCount } = await client.query('SELECT WHERE to_regnamespace($1) IS NULL', [name])
  if (rowCount) await client.query(`CREATE SCHEMA ${name}`)
}

/**
 * Prisma keeps one signature for each database, in a schema that another application may own and
 * that a schema's owner may not create. So its records are temporary, and the version table lasts.
 */
async function createRecordSchema(client: ClientBase): Promise<string> {
  await client.query('CREATE TEMPORARY TABLE placeholder (); DROP TABLE pg_temp.placeholder')
  const { rows } = await client.query('SELECT pg_my_temp_schema()::regnamespace::text AS name')
  return rows[0].name
}

/** Verifies that the tables match the contract with `hash`, from which the migrator then starts. */
async function signContract(migrator: ControlClient, hash: string): Promise<void> {
  const result = await migrator.dbSign({ contract: readContract(hash), migrationsDir, invocation })
  if (!result.ok) throw createMigrationError(result.failure)
  if (result.value.spaces.some(({ status }) => status !== 'created')) {
    throw new Error('its tables were altered outside Golemworks, and cannot be migrated.')
  }
}

/** Migrates `schema` from `storedHash` to `targetHash`, in the transaction that `client` has open. */
export async function applyMigrations(
  client: ClientBase,
  schema: string,
  storedHash: string | undefined,
  targetHash: string,
): Promise<void> {
  if (!(client instanceof Client)) throw new TypeError('client must be a pg Client')
  const driver = new MigrationDriver(client, schema, await createRecordSchema(client))
  const migrator = createControlClient({
    family: sqlFamily,
    target: postgresTarget,
    adapter: postgresAdapter,
    driver: { ...postgresDriver, create: async () => driver },
    connection: client,
  })

  if (storedHash === undefined) {
    await assertNoNameConflict(client, schema)
    await assertNoFormat1Tables(client)
    await ensureSchema(client, schema)
  } else {
    await signContract(migrator, storedHash)
  }
  const result = await migrator.migrate({
    contract: readContract(targetHash),
    migrationsDir,
    invocation,
    ledgerContracts: false,
  })
  if (!result.ok) throw createMigrationError(result.failure)
  await client.query('DISCARD TEMP')
}
