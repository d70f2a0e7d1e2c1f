/** Installs and builds whatever is missing or stale, so that a fresh clone needs only Node. */
import { execSync } from 'node:child_process'
import { globSync, statSync } from 'node:fs'

const INSTALLED_LOCKFILE = 'node_modules/.package-lock.json'

function getModifiedTime(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
}

function runCommand(command: string): void {
  execSync(command, { stdio: ['ignore', process.stderr, process.stderr] })
}

// No dependency needs an install script, and this package's `prepare` would build twice.
if (getModifiedTime('package-lock.json') > getModifiedTime(INSTALLED_LOCKFILE)) {
  runCommand('npm ci --ignore-scripts --include=dev --loglevel=error')
}

const sources = [INSTALLED_LOCKFILE, ...globSync('{src,prisma,openapi}/**')]
if (Math.max(...sources.map(getModifiedTime)) > getModifiedTime('dist/.built')) {
  runCommand('node scripts/build.ts')
}
