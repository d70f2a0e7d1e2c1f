import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ConnectionOptions } from 'node:tls'

/** `false` is an unencrypted connection. */
export type TlsOption = ConnectionOptions | false

/** Reads `path`, or else libpq's default file, if that exists. */
function readPemFile(
  path: string | undefined,
  defaultName: string,
  env: NodeJS.ProcessEnv,
): string | undefined {
  if (path) return readFileSync(path, 'utf8')
  const defaultPath = env.HOME && join(env.HOME, '.postgresql', defaultName)
  return defaultPath && existsSync(defaultPath) ? readFileSync(defaultPath, 'utf8') : undefined
}

/** Returns the options that libpq would try, in order. pg has no fallback, and other defaults. */
export function listTlsOptions(
  host: string,
  parameters: Partial<Record<string, string>>,
  env: NodeJS.ProcessEnv,
): TlsOption[] {
  const getParameter = (name: string): string | undefined =>
    parameters[name] || env[`PG${name.toUpperCase()}`]
  const isSystemRoot = getParameter('sslrootcert') === 'system'
  const aliasMode = /^(true|1)$/.test(parameters.ssl ?? '') ? 'require' : undefined
  const defaultMode = isSystemRoot ? 'verify-full' : 'prefer'
  const mode = parameters.sslmode || aliasMode || env.PGSSLMODE || defaultMode
  if (mode === 'disable' || host.startsWith('/')) return [false]
  if (isSystemRoot && mode !== 'verify-full') {
    throw new Error('sslrootcert=system requires sslmode=verify-full')
  }

  const ca = isSystemRoot ? undefined : readPemFile(getParameter('sslrootcert'), 'root.crt', env)
  const verifyFull: ConnectionOptions = {
    host,
    ca,
    cert: readPemFile(getParameter('sslcert'), 'postgresql.crt', env),
    key: readPemFile(getParameter('sslkey'), 'postgresql.key', env),
    passphrase: parameters.sslpassword,
  }
  // In every mode, libpq verifies the chain if it has a root certificate.
  const verifyChain = {
    ...verifyFull,
    rejectUnauthorized: !!ca,
    checkServerIdentity: () => undefined,
  }

  switch (mode) {
    case 'allow':
      return [false, verifyChain]
    case 'prefer':
      return [verifyChain, false]
    case 'require':
    // pg's own mode, which version 0.1 required for a self-signed certificate.
    case 'no-verify':
      return [verifyChain]
    case 'verify-ca':
      if (!ca) throw new Error('sslmode=verify-ca requires sslrootcert')
      return [verifyChain]
    case 'verify-full':
      return [verifyFull]
    default:
      throw new Error('sslmode must be disable, allow, prefer, require, verify-ca or verify-full')
  }
}
