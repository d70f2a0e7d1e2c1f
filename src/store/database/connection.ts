import type { PostgresClient } from '@prisma/orm-postgres/runtime'
import type { Sql } from 'sql-template-tag'
import type { BackupReader } from '../backup/reader.ts'
import type { Contract } from '../generated/contract.d.ts'

export type PrismaClient = PostgresClient<Contract>

export interface QueryOptions {
  /** False for a statement whose text has too many variants for every session to keep them. */
  isPrepared: boolean
}

/** The connection pool, or one transaction on it. Raw SQL names its tables as `public.<table>`. */
export interface Connection {
  models: PrismaClient['orm']['public']
  /** Runs a prepared statement that selects one non-null text column, named `json`. */
  queryText(statement: Sql, options?: QueryOptions): Promise<string[]>
  /** As `queryText`, with each row parsed. */
  queryJson<Row>(statement: Sql): Promise<Row[]>
  /** Runs a prepared statement, and returns the number of affected rows. */
  execute(statement: Sql): Promise<number>
}

export interface Database extends Connection {
  backupReader: BackupReader
  /** `timeoutMs` replaces the default timeout, for work that grows with a campaign's log. */
  runTransaction<T>(
    callback: (transaction: Connection) => Promise<T>,
    options?: { timeoutMs: number },
  ): Promise<T>
  close(): Promise<void>
}
