import type { Pool } from 'pg'
import { isDiskFull } from '../database/errors.ts'
import { openCopyOnWriteView } from './copy-on-write-view.ts'
import { formatKey, listTables, type RowBatch, type Table } from './tables.ts'
import { openTransactionView, type ConsistentView } from './view.ts'

/** Small enough that a request does not wait long for the embedded database's session. */
const TARGET_PAGE_BYTES = 128 * 1024
/** A page ends at the row that exceeds this, however small the previous page's rows were. */
const MAX_PAGE_BYTES = 4 * TARGET_PAGE_BYTES
const FIRST_PAGE_ROW_COUNT = 20

/** Unless `isFirstPage`, the parameters are the key of the previous page's last row. */
function buildPageQuery(
  sources: string[],
  table: Table,
  limit: number,
  isFirstPage: boolean,
): string {
  const key = formatKey(table)
  const parameters = table.keyNames.map((_name, index) => `$${index + 1}`).join(', ')
  const isAfterPreviousPage = isFirstPage ? 'true' : `(${key}) > (${parameters})`
  const columns = table.columns.map(({ identifier }) => identifier)
  const values = table.columns.map(({ identifier, backupType }) => `${identifier}::${backupType}`)
  const sourcePages = sources.map(
    (source) =>
      `(SELECT ${columns.join(', ')} FROM ${source} AND ${isAfterPreviousPage} ORDER BY ${key} LIMIT ${limit})`,
  )
  return `
    SELECT json FROM (
      SELECT *, sum(octet_length(json)) OVER (ORDER BY ${key} ROWS UNBOUNDED PRECEDING) AS "endOffset"
      FROM (
        SELECT ${key}, (SELECT to_json(encoded)::text FROM (SELECT ${values.join(', ')}) encoded) AS json
        FROM (${sourcePages.join(' UNION ALL ')}) merged ORDER BY ${key} LIMIT ${limit}
      ) page
    ) measured WHERE "endOffset" - octet_length(json) < ${MAX_PAGE_BYTES} ORDER BY ${key}`
}

async function* readTable(view: ConsistentView, table: Table): AsyncGenerator<RowBatch> {
  let limit = FIRST_PAGE_ROW_COUNT
  let lastKey: unknown[] = []
  for (;;) {
    const query = buildPageQuery(view.listSources(table), table, limit, lastKey.length === 0)
    const texts = await view.queryText(query, lastKey)
    if (texts.length === 0) return
    const rows: RowBatch['rows'] = texts.map((text) => JSON.parse(text))
    const pageLength = texts.reduce((sum, { length }) => sum + length, 0)
    limit = Math.ceil((rows.length * TARGET_PAGE_BYTES) / pageLength)
    lastKey = table.keyNames.map((name) => rows.at(-1)![name])
    yield { table: table.name, rows }
  }
}

/** Reads the whole of a database whose schema has `contractHash`. */
export class BackupReader {
  readonly contractHash: string
  private readonly pool: Pool
  private readonly sharesSession: boolean
  private previousRead = Promise.resolve()

  /** `sharesSession` means that requests need the database's only session during a backup. */
  constructor(pool: Pool, contractHash: string, { sharesSession = false } = {}) {
    this.pool = pool
    this.sharesSession = sharesSession
    this.contractHash = contractHash
  }

  /**
   * Yields every row as of one moment, table by table. Concurrent calls run one after another, so
   * the consumer must not wait for a client.
   */
  async *readRows(): AsyncGenerator<RowBatch> {
    const { previousRead } = this
    const { promise, resolve } = Promise.withResolvers<void>()
    this.previousRead = promise
    try {
      await previousRead
      const tables = listTables(this.contractHash)
      await using view = await this.openView(tables)
      for (const table of tables) yield* readTable(view, table)
    } finally {
      resolve()
    }
  }

  private async openView(tables: Table[]): Promise<ConsistentView> {
    const { pool } = this
    if (!this.sharesSession) return openTransactionView(pool)
    return openCopyOnWriteView(pool, tables).catch((error: unknown) => {
      // A full disk has no space for the triggers, and is when a backup is needed most.
      if (isDiskFull(error)) return openTransactionView(pool)
      throw error
    })
  }
}
