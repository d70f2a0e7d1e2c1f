import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Client } from 'pg'

/** The Postgres server to test against. If unset, the tests use the embedded database. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL

export const NEEDS_POSTGRES = { skip: !POSTGRES_URL && 'needs TEST_DATABASE_URL' }
export const NEEDS_EMBEDDED = { skip: !!POSTGRES_URL && 'needs the embedded database' }

const temporaryRoot = mkdtempSync(join(tmpdir(), 'golemworks-test-'))
process.once('exit', () => rmSync(temporaryRoot, { recursive: true, force: true }))

export function createTemporaryDirectory() {
  return mkdtempSync(`${temporaryRoot}/`)
}

export async function createEmbeddedDatabase() {
  return { DATA_DIR: createTemporaryDirectory() }
}

export async function createPostgresDatabase() {
  const url = new URL(POSTGRES_URL)
  const name = `test_${randomUUID().replaceAll('-', '')}`
  const client = new Client(url.href)
  await client.connect()
  await client.query(`CREATE DATABASE ${name}`)
  await client.end()
  url.pathname = name
  return { DATABASE_URL: url.href }
}

/** Creates an empty database, and returns the settings that select it. */
export const createEmptyDatabase = POSTGRES_URL ? createPostgresDatabase : createEmbeddedDatabase
