import type { ClientBase } from 'pg'
import type { BaseLogger } from 'pino'
import { checkOutClient } from '../database/client-checkout.ts'
import { CONTRACT_HASH } from '../database/contracts.ts'
import { isUniqueViolation } from '../database/errors.ts'
import { CONTRACT_SCHEMA } from '../database/schema-name.ts'
import { readContractHash, VERSION_TABLE } from '../database/schema-version.ts'
import { BEGIN_MIGRATION, migrateSchema } from '../database/schema.ts'
import type { Server } from '../database/server.ts'
import { runWithStatementTimeout } from '../database/timeouts.ts'
import { listTables, type RowBatch, type Table } from './tables.ts'

/** The embedded database runs no checkpoint of its own in a transaction, so its WAL would only grow. */
const CHARACTERS_PER_CHECKPOINT = 16 * 2 ** 20

/** The same value for every campaign, and a different one for every restore. */
const ASSIGN_EPOCH = `UPDATE public.campaigns SET epoch = (SELECT left(gen_random_uuid()::text, 8))`

export interface BackupRows {
  contractHash: string
  batches: AsyncIterable<RowBatch>
}

function formatTableList(tables: Table[]): string {
  return tables.map(({ identifier }) => `public.${identifier}`).join(', ')
}

/** The lock makes the writes of a running instance wait until the restore ends. */
async function lockEmptyTables(client: ClientBase, tables: Table[]): Promise<void> {
  async function assertEmpty(): Promise<void> {
    for (const { name, identifier } of tables) {
      const { rowCount } = await client.query(`SELECT FROM public.${identifier} LIMIT 1`)
      if (rowCount)
        throw new Error(`it is not empty (table "${name}" has rows). Use a new database.`)
    }
  }
  // The first check keeps the lock from ever delaying a database that is in use.
  await assertEmpty()
  await client.query(`LOCK TABLE ${formatTableList(tables)} IN EXCLUSIVE MODE`)
  await assertEmpty()
}

function buildInsertSql({ identifier, columns }: Table): string {
  const names = columns.map((column) => column.identifier)
  const values = columns.map((column) => `${column.identifier}::${column.type}`)
  const definitions = columns.map((column) => `${column.identifier} ${column.backupType}`)
  return `INSERT INTO public.${identifier} (${names.join(', ')})
    SELECT ${values.join(', ')} FROM json_to_recordset($1::json) AS backup(${definitions.join(', ')})`
}

async function insertRows(
  client: ClientBase,
  { contractHash, batches }: BackupRows,
  needsCheckpoints: boolean,
): Promise<void> {
  const inserts = new Map(
    listTables(contractHash).map((table) => [table.name, buildInsertSql(table)]),
  )
  let lengthSinceCheckpoint = 0
  for await (const { table, rows } of batches) {
    const json = JSON.stringify(rows)
    await client.query(inserts.get(table)!, [json]).catch((error: unknown) => {
      if (!isUniqueViolation(error)) throw error
      throw new Error(`The file is corrupt: a row of the table "${table}" occurs twice.`, {
        cause: error,
      })
    })
    lengthSinceCheckpoint += json.length
    if (!needsCheckpoints || lengthSinceCheckpoint < CHARACTERS_PER_CHECKPOINT) continue
    await client.query('CHECKPOINT')
    lengthSinceCheckpoint = 0
  }
}

/** Leaves `schema` with empty tables of `contractHash`, or throws if it holds any data. */
async function prepareEmptyTables(
  client: ClientBase,
  schema: string,
  contractHash: string,
  log: BaseLogger,
): Promise<void> {
  const storedHash = await readContractHash(client, schema)
  if (storedHash !== undefined) {
    await lockEmptyTables(client, listTables(storedHash))
    if (storedHash === CONTRACT_HASH && contractHash === CONTRACT_HASH) return
    // This also removes the version record of a release that kept it elsewhere.
    if (storedHash !== CONTRACT_HASH) await migrateSchema(client, schema, log, { from: storedHash })
    const tableList = formatTableList(listTables(CONTRACT_HASH))
    await client.query(`DROP TABLE ${tableList}, public.${VERSION_TABLE} CASCADE`)
  }
  await migrateSchema(client, schema, log, { to: contractHash })
}

/**
 * Fills an empty database in one transaction. The rows of an earlier release go into that release's
 * tables, which are then migrated like any other database.
 */
export function restoreRows(server: Server, backup: BackupRows, log: BaseLogger): Promise<void> {
  const { pool, schema = CONTRACT_SCHEMA, isEmbedded = false } = server
  const { contractHash } = backup
  return runWithStatementTimeout(undefined, async () => {
    await using checkout = await checkOutClient(pool)
    const { client } = checkout
    await client.query(BEGIN_MIGRATION)
    await prepareEmptyTables(client, schema, contractHash, log)
    await insertRows(client, backup, isEmbedded)
    if (contractHash !== CONTRACT_HASH)
      await migrateSchema(client, schema, log, { from: contractHash })
    await client.query(ASSIGN_EPOCH)
    // The embedded database analyzes its tables after each start.
    if (!isEmbedded) await client.query(`ANALYZE ${formatTableList(listTables(CONTRACT_HASH))}`)
    await client.query('COMMIT')
  })
}
