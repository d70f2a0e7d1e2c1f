import type { Pool, PoolClient } from 'pg'

/** A lost connection also rejects the pending statement, which reports it. */
function ignoreError(): void {}

/** Disposal rolls back a transaction that is still open, and returns `client` to the pool. */
export async function checkOutClient(
  pool: Pool,
): Promise<{ client: PoolClient } & AsyncDisposable> {
  const client = await pool.connect()
  client.on('error', ignoreError)
  return {
    client,
    async [Symbol.asyncDispose]() {
      // A failed statement rejects before the server reports the status, which an empty one awaits.
      if (client.getTransactionStatus() === 'I') await client.query('').catch(ignoreError)
      if (client.getTransactionStatus() !== 'I') await client.query('ROLLBACK').catch(ignoreError)
      client.off('error', ignoreError).release()
    },
  }
}
