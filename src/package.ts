import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

/** Resolves `path` against the package root. The result is the same from `src` and `dist`. */
export function resolvePackagePath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url))
}

export const VERSION: string = JSON.parse(
  readFileSync(resolvePackagePath('package.json'), 'utf8'),
).version

/** Stops start-up with a message for the operator, followed by the message of any `cause`. */
export class StartupError extends Error {}
