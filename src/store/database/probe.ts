import { Client, type ClientConfig } from 'pg'
import { enforceTimeout } from './client.ts'
import { describeError } from './errors.ts'
import type { TlsOption } from './tls.ts'

export interface ServerProperties {
  /** The first TLS option that connected. */
  ssl: TlsOption
  version: string
  encoding: string
  currentSchema: string | null
  isPooled: boolean
}

/** A pooler gives its client a process id of its own, which differs from the session's. */
const SELECT_PROPERTIES = `
  SELECT current_setting('server_version') AS version, getdatabaseencoding() AS encoding,
    current_schema() AS "currentSchema", pg_backend_pid() <> $1::bigint AS "isPooled"`

async function readProperties(config: ClientConfig, ssl: TlsOption): Promise<ServerProperties> {
  const client = new Client({ ...config, ssl })
  // The pending call rejects with the same error.
  client.on('error', () => {})
  try {
    await client.connect()
    const processId: unknown = Reflect.get(client, 'processID')
    const { rows } = await enforceTimeout(client, client.query(SELECT_PROPERTIES, [processId]))
    return { ...rows[0], ssl }
  } finally {
    void client.end()
  }
}

/** Connects with each TLS option in turn, and describes the server. */
export async function probeServer(
  config: ClientConfig,
  tlsOptions: TlsOption[],
): Promise<ServerProperties> {
  const messages = new Set<string>()
  for (const ssl of tlsOptions) {
    try {
      return await readProperties(config, ssl)
    } catch (error) {
      const message = describeError(error)
      if (message === 'timeout expired') {
        throw new Error(`no response in ${config.connectionTimeoutMillis} ms (connect_timeout)`, {
          cause: error,
        })
      }
      const isOptionalTls = tlsOptions.length > 1 && message.includes('does not support SSL')
      if (!isOptionalTls) messages.add(message)
    }
  }
  throw new Error([...messages].join('; '))
}
