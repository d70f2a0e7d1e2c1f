/**
 * Plans the newest migration from prisma/contract.prisma, replacing its files.
 * With `--check`, writes nothing, and fails if that migration does not end at the contract.
 */
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { basename } from 'node:path'

/** A released migration never changes. After a release, name the next migration here. */
const PREVIOUS_MIGRATION = '0001_format_1'
const NEWEST_MIGRATION = '0002_format_2'

/** Tells the planner which of the differences are renames, and which data it may drop. */
const PLANNER_STATEMENTS = [
  '--rename=Receipt:IdempotencyRecord',
  '--rename=IdempotencyRecord.answer:IdempotencyRecord.result',
  '--rename=IdempotencyRecord.constructIds:IdempotencyRecord.entityIds',
  '--rename=Change.constructId:Change.entityId',
  '--delete=Event.changeCount',
  '--delete=Webhook.lease',
]

const MIGRATIONS_DIRECTORY = 'prisma/migrations/app'

function runPrisma(...args: string[]): void {
  execFileSync(process.execPath, ['scripts/prisma.ts', ...args, '--format=human'], {
    stdio: 'inherit',
  })
}

function readTargetHash(migrationName: string): string {
  const path = `${MIGRATIONS_DIRECTORY}/${migrationName}/migration.json`
  return JSON.parse(readFileSync(path, 'utf8')).to
}

function planMigration(): void {
  rmSync(`${MIGRATIONS_DIRECTORY}/${NEWEST_MIGRATION}`, { recursive: true, force: true })
  runPrisma(
    'migration',
    'plan',
    '--name=draft',
    `--from=${PREVIOUS_MIGRATION}`,
    ...PLANNER_STATEMENTS,
  )
  for (const path of globSync(`${MIGRATIONS_DIRECTORY}/*_draft`)) {
    renameSync(path, `${MIGRATIONS_DIRECTORY}/${NEWEST_MIGRATION}`)
  }
  const usedHashes = globSync('*', { cwd: MIGRATIONS_DIRECTORY }).map(readTargetHash)
  for (const path of globSync('prisma/migrations/snapshots/*')) {
    if (!usedHashes.includes(basename(path))) rmSync(path, { recursive: true })
  }
}

function checkMigration(): void {
  runPrisma('migration', 'check', '--quiet')
  const contract = JSON.parse(readFileSync('src/store/generated/contract.json', 'utf8'))
  if (readTargetHash(NEWEST_MIGRATION) !== contract.storage.storageHash) {
    console.error('The migrations do not match prisma/contract.prisma. Run "npm run migration".')
    process.exitCode = 1
  }
}

runPrisma('contract', 'emit', '--quiet')
if (process.argv.includes('--check')) checkMigration()
else planMigration()
