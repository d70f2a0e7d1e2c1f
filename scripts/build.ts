/** Builds dist/: the server, the typed client and the web client. */
import { execFileSync } from 'node:child_process'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { buildClientOperations } from './build-client-operations.ts'
import { buildClientPackage } from './build-client-package.ts'
import { buildWebClient } from './build-web.ts'

function runTool(path: string, args: string): void {
  execFileSync(process.execPath, [`node_modules/${path}`, ...args.split(' ')], {
    stdio: ['ignore', process.stderr, process.stderr],
  })
}

rmSync('dist', { recursive: true, force: true })
execFileSync(process.execPath, ['scripts/prisma.ts', 'contract', 'emit'], {
  stdio: ['ignore', process.stderr, process.stderr],
})
runTool(
  'openapi-typescript/bin/cli.js',
  'openapi/openapi.json --output src/client/generated/api.ts --default-non-nullable=false',
)
buildClientOperations()
runTool('typescript-7/bin/tsc', '--noCheck')
runTool('typescript-7/bin/tsc', '--project src/client')
execFileSync(process.execPath, ['scripts/build-cluster-template.ts'], { stdio: 'inherit' })
await buildWebClient()
await buildClientPackage()
chmodSync('dist/main.js', 0o755)
writeFileSync('dist/.built', '')
