import { Client, type QueryConfig } from 'pg'
import { replaceSchemaQualifier } from './schema-name.ts'
import { getStatementTimeout } from './timeouts.ts'

export interface ClientOptions {
  schema: string
  /** A pooler may run each statement in another session, where its name is unknown or taken. */
  isPooled: boolean
}

/**
 * Destroys the connection when `result` is overdue. pg's own `query_timeout` would return it to the
 * pool with its transaction open, and a later write on it would be acknowledged but not committed.
 */
export async function enforceTimeout<T>(client: Client, result: Promise<T>): Promise<T> {
  const timeoutMs = getStatementTimeout()
  if (timeoutMs === undefined) return result
  const timer = setTimeout(() => {
    client.connection.stream.destroy(new Error(`No response from Postgres in ${timeoutMs} ms`))
  }, timeoutMs)
  try {
    return await result
  } finally {
    clearTimeout(timer)
  }
}

/**
 * Adapts every statement that `client` sends, since Prisma has no options for these.
 * `query` then takes no callback, so `Pool.query` cannot use the client.
 */
export function adaptClient(client: Client, { schema, isPooled }: ClientOptions): void {
  const sendQuery = client.query.bind(client)
  const query = (statement: string | QueryConfig, values?: unknown[]): Promise<unknown> => {
    const config = typeof statement === 'string' ? { text: statement, values } : statement
    const text = replaceSchemaQualifier(config.text, schema)
    const name = isPooled ? undefined : config.name
    return enforceTimeout(client, sendQuery({ ...config, text, name }))
  }
  Object.assign(client, { query })
}
