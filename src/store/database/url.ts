import type { ClientConfig } from 'pg'
import { parseIntoClientConfig } from 'pg-connection-string'
import { CONNECTION_TIMEOUT_MS } from './timeouts.ts'
import { listTlsOptions, type TlsOption } from './tls.ts'

const MAX_IDENTIFIER_BYTES = 63

export interface ParsedUrl {
  config: ClientConfig
  tlsOptions: TlsOption[]
  schema?: string
  poolSize?: number
}

function parseInteger(name: string, text: string | undefined, minimum: number): number | undefined {
  if (!text) return undefined
  if (/^\d{1,6}$/.test(text) && Number(text) >= minimum) return Number(text)
  throw new Error(`${name} must be an integer from ${minimum} to 999999`)
}

/** Parses a libpq connection URL, and Prisma's `schema` and `connection_limit` parameters. */
export function parseDatabaseUrl(url: string, env = process.env): ParsedUrl {
  const [address = '', query] = url.split(/\?(.*)/s)
  // In libpq, `+` is not an encoded space.
  const parameters = Object.fromEntries(new URLSearchParams(query?.replaceAll('+', '%2B')))
  const base = parseIntoClientConfig(address)
  const host = parameters.host || base.host || env.PGHOST || 'localhost'
  const timeoutText = parameters.connect_timeout ?? env.PGCONNECT_TIMEOUT
  const timeoutSeconds = parseInteger('connect_timeout', timeoutText, 0)
  if (Buffer.byteLength(parameters.schema ?? '') > MAX_IDENTIFIER_BYTES) {
    throw new Error(`schema must be at most ${MAX_IDENTIFIER_BYTES} bytes`)
  }

  return {
    config: {
      host,
      port: parseInteger('port', parameters.port, 1) ?? base.port,
      user: parameters.user ?? base.user,
      password: parameters.password ?? base.password,
      database: parameters.dbname ?? base.database,
      options: parameters.options,
      application_name: parameters.application_name,
      fallback_application_name: 'golemworks',
      enableChannelBinding: parameters.channel_binding !== 'disable',
      connectionTimeoutMillis:
        timeoutSeconds === undefined ? CONNECTION_TIMEOUT_MS : timeoutSeconds * 1000,
      keepAlive: true,
    },
    tlsOptions: listTlsOptions(host, parameters, env),
    schema: parameters.schema || undefined,
    poolSize: parseInteger('connection_limit', parameters.connection_limit, 1),
  }
}
