import { StartupError } from '../package.ts'

const SECRET_SETTINGS = ['DATABASE_URL', 'ADMIN_TOKEN']

/** A library's message can quote any value that the library received. */
function redactSecrets(message: string): string {
  let redacted = message
  for (const name of SECRET_SETTINGS) {
    const value = process.env[name]?.trim()
    if (value) redacted = redacted.replaceAll(value, `<${name}>`)
  }
  return redacted.replaceAll(/:\/\/\S*@/g, '://<credentials>@')
}

function describeCause(cause: unknown): string {
  return redactSecrets(cause instanceof Error ? cause.message || cause.name : String(cause))
}

function describeStartupError(error: unknown): string {
  // A SuppressedError means that the cleanup failed too. The first error is the cause.
  if (error instanceof Error && 'suppressed' in error) return describeStartupError(error.suppressed)
  if (!(error instanceof StartupError)) return `Start-up failed: ${describeCause(error)}`
  return error.cause ? `${error.message}: ${describeCause(error.cause)}` : error.message
}

/** Prints `error` as one line, with no stack trace and no secret, and exits with code 1. */
export function exitWithStartupError(error: unknown): never {
  console.error(`golemworks: ${describeStartupError(error).replaceAll(/\s+/g, ' ').trim()}`)
  process.exit(1)
}
