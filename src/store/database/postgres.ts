import { Client, Pool, type ClientBase } from 'pg'
import type { BaseLogger } from 'pino'
import { StartupError } from '../../package.ts'
import { adaptClient, type ClientOptions } from './client.ts'
import { describeError } from './errors.ts'
import { probeServer, type ServerProperties } from './probe.ts'
import type { Server } from './server.ts'
import { STATEMENT_TIMEOUT_MS } from './timeouts.ts'
import { parseDatabaseUrl, type ParsedUrl } from './url.ts'

const MIN_VERSION = 15
const DEFAULT_POOL_SIZE = 10

/** Replacing a connection discards its cached plans, which may have been made for empty tables. */
const MAX_CONNECTION_USES = 5000

/** The server then also stops the work of a connection that the client has destroyed. */
const SET_TIMEOUTS = `
  SET statement_timeout = ${STATEMENT_TIMEOUT_MS};
  SET idle_in_transaction_session_timeout = ${STATEMENT_TIMEOUT_MS}`

function parseUrl(url: string): ParsedUrl {
  try {
    return parseDatabaseUrl(url)
  } catch (error) {
    throw new StartupError(`DATABASE_URL is invalid: ${describeError(error)}.`)
  }
}

function assertSupportedServer({ version, encoding }: ServerProperties): void {
  if (Number.parseInt(version) < MIN_VERSION) {
    throw new StartupError(`DATABASE_URL is Postgres ${version}; use ${MIN_VERSION} or later.`)
  }
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
    throw new StartupError(
      `DATABASE_URL has encoding ${encoding}, which cannot store every name; use UTF8.`,
    )
  }
}

async function initializeClient(client: ClientBase, options: ClientOptions): Promise<void> {
  if (client instanceof Client) adaptClient(client, options)
  // Behind a pooler, a session's settings would pass to other applications.
  if (!options.isPooled) await client.query(SET_TIMEOUTS)
}

export async function connectToPostgres(
  url: string,
  log: BaseLogger,
  poolSize?: number,
): Promise<Server> {
  const parsed = parseUrl(url)
  const properties = await probeServer(parsed.config, parsed.tlsOptions).catch((error: unknown) => {
    throw new StartupError(`Cannot connect to DATABASE_URL: ${describeError(error)}`)
  })
  assertSupportedServer(properties)

  const { ssl, isPooled, currentSchema } = properties
  const schema = parsed.schema ?? currentSchema
  if (schema === null) {
    throw new StartupError(
      "DATABASE_URL selects no schema: the role's search_path has none that it can use. Add ?schema=<name>.",
    )
  }

  const pool = new Pool({
    ...parsed.config,
    ssl,
    max: poolSize ?? parsed.poolSize ?? DEFAULT_POOL_SIZE,
    maxUses: MAX_CONNECTION_USES,
    onConnect: (client): unknown => initializeClient(client, { schema, isPooled }),
  })
  pool.on('error', ({ message }) => log.warn({ cause: message }, 'lost a database connection'))
  log.debug({ schema, isPooled, isEncrypted: !!ssl }, 'connected to Postgres')
  return { pool, schema, timeoutMs: STATEMENT_TIMEOUT_MS, close: () => pool.end() }
}
