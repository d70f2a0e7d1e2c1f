import type { Pool } from 'pg'

/** The pool of an external Postgres server, or of the embedded one. */
export interface Server {
  pool: Pool
  /** The schema of the tables, if it is not `public`. */
  schema?: string
  /** The default timeout of a transaction. The embedded database has none. */
  timeoutMs?: number
  /** The database has only one session, and no background processes. */
  isEmbedded?: boolean
  close(): Promise<void>
}
