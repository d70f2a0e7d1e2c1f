import { AsyncLocalStorage } from 'node:async_hooks'

export const CONNECTION_TIMEOUT_MS = 3000
export const STATEMENT_TIMEOUT_MS = 5000

/** Prisma has no option that reaches the pg client, which enforces the timeout. */
const statementTimeout = new AsyncLocalStorage<{ timeoutMs: number | undefined }>()

/** Statements that `callback` sends have no timeout if `timeoutMs` is undefined. */
export function runWithStatementTimeout<T>(timeoutMs: number | undefined, callback: () => T): T {
  return statementTimeout.run({ timeoutMs }, callback)
}

export function getStatementTimeout(): number | undefined {
  const store = statementTimeout.getStore()
  return store ? store.timeoutMs : STATEMENT_TIMEOUT_MS
}
