import type { Pool } from 'pg'
import { checkOutClient } from '../database/client-checkout.ts'
import { rethrowDriverError } from '../database/errors.ts'
import type { Table } from './tables.ts'

/** An unchanging view of the database. */
export interface ConsistentView extends AsyncDisposable {
  /** Returns SQL fragments, each `<relation> WHERE <condition>`, that together hold the rows of `table`. */
  listSources(table: Table): string[]
  /** Runs a statement that selects one text column, named `json`. */
  queryText(text: string, values: unknown[]): Promise<string[]>
}

/**
 * The planner misjudges a comparison of composite keys, and could sort a whole table for each page.
 * The transaction also idles while its reader writes to the disk.
 */
const BEGIN_READ = `
  BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL enable_sort = off;
  SET LOCAL enable_seqscan = off;
  SET LOCAL jit = off;
  SET LOCAL idle_in_transaction_session_timeout = '10min'`

/** The view holds one connection until its disposal. */
export async function openTransactionView(pool: Pool): Promise<ConsistentView> {
  await using resources = new AsyncDisposableStack()
  const { client } = resources.use(await checkOutClient(pool).catch(rethrowDriverError))
  await client.query(BEGIN_READ).catch(rethrowDriverError)
  const viewResources = resources.move()
  return {
    listSources: ({ identifier }) => [`public.${identifier} WHERE true`],
    queryText: (text, values) =>
      client
        .query<{ json: string }>(text, values)
        .then(({ rows }) => rows.map(({ json }) => json), rethrowDriverError),
    [Symbol.asyncDispose]: () => viewResources.disposeAsync(),
  }
}
