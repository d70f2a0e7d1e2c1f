/** Runs Redocly with its update check off, which only an environment variable can do. */
import { spawnSync } from 'node:child_process'

const { status } = spawnSync(
  process.execPath,
  ['node_modules/@redocly/cli/bin/cli.js', 'lint', 'openapi/openapi.json'],
  { stdio: 'inherit', env: { ...process.env, REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' } },
)
process.exitCode = status ?? 1
