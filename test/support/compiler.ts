import { spawnSync } from 'node:child_process'

export const TYPESCRIPT_5 = 'node_modules/typescript/bin/tsc'
export const TYPESCRIPT_7 = 'node_modules/typescript-7/bin/tsc'

const FLAGS =
  '--noEmit --strict --skipLibCheck --allowImportingTsExtensions --target es2023 --module nodenext --types node'

/** Type-checks `files` as a user's strict project does. Returns the compiler's status and output. */
export function checkTypes(compiler, files) {
  // TypeScript 7 rejects file arguments next to a tsconfig.json, unless it is told to ignore it.
  const flags = [...FLAGS.split(' '), ...(compiler === TYPESCRIPT_7 ? ['--ignoreConfig'] : [])]
  const { status, stdout, stderr } = spawnSync(process.execPath, [compiler, ...flags, ...files], {
    encoding: 'utf8',
    timeout: 180_000,
  })
  return { status, output: stdout + stderr }
}
