import postgres from '@prisma/orm-postgres/runtime'
import { contractFromJson } from '@prisma/orm-postgres/static'
import type { BaseLogger } from 'pino'
import sql from 'sql-template-tag'
import { dropCopyOnWriteView } from '../backup/copy-on-write-view.ts'
import { BackupReader } from '../backup/reader.ts'
import type { Contract } from '../generated/contract.d.ts'
import contractJson from '../generated/contract.json' with { type: 'json' }
import type { Database } from './connection.ts'
import { CONTRACT_HASH } from './contracts.ts'
import { prepareSchema } from './schema.ts'
import { getSettingName, startServer, type DatabaseSettings } from './start-server.ts'
import { createConnectionFactory } from './statements.ts'
import { runWithStatementTimeout } from './timeouts.ts'

/** `beforeMigration` receives a reader of the tables that an earlier release left. */
export async function openDatabase(
  settings: DatabaseSettings,
  log: BaseLogger,
  beforeMigration?: (reader: BackupReader) => Promise<void>,
): Promise<Database> {
  const server = await startServer(settings, log)
  try {
    if (server.isEmbedded) await dropCopyOnWriteView(server.pool)
    await prepareSchema(server, getSettingName(settings), log, async (storedHash) =>
      beforeMigration?.(new BackupReader(server.pool, storedHash)),
    )
  } catch (error) {
    await server.close()
    throw error
  }

  const client = postgres({
    contract: contractFromJson<Contract>(contractJson),
    pg: server.pool,
    // A signature in Prisma's own schema belongs to another application.
    verifyContractSignature: false,
  })
  const createConnection = createConnectionFactory(client)

  return {
    ...createConnection(client.runtime(), client.orm.public),
    backupReader: new BackupReader(server.pool, CONTRACT_HASH, {
      sharesSession: server.isEmbedded,
    }),
    runTransaction(callback, options) {
      const timeoutMs = options?.timeoutMs ?? server.timeoutMs
      return runWithStatementTimeout(timeoutMs, () =>
        client.transaction(
          async (transaction) => {
            const connection = createConnection(transaction, transaction.orm.public)
            if (server.timeoutMs !== undefined) {
              // Unlike a session's settings, these also apply behind a pooler.
              await connection.execute(sql`
                SELECT set_config('statement_timeout', ${timeoutMs}::text, true),
                  set_config('idle_in_transaction_session_timeout', ${timeoutMs}::text, true)`)
            }
            return callback(connection)
          },
          { timeout: timeoutMs ?? null },
        ),
      )
    },
    async close() {
      await client.close()
      await server.close()
    },
  }
}
