import sql from 'sql-template-tag'
import t from 'tap'
import {
  isDiskFull,
  isRejectedStatement,
  isUnavailable,
  isUniqueViolation,
} from '../../../src/store/database/errors.ts'
import { createEmptyDatabase } from '../../support/databases.ts'
import {
  checkReadsAndWrites,
  createCampaign,
  listCampaignNames,
  openTestDatabase,
} from './support/database.ts'

const { DATABASE_URL, DATA_DIR } = await createEmptyDatabase()
const database = await openTestDatabase(t, DATABASE_URL, { dataDir: DATA_DIR })

async function classifyFailure(promise) {
  const error = await promise.catch((cause) => cause)
  const predicates = [isUnavailable, isRejectedStatement, isUniqueViolation, isDiskFull]
  return predicates.filter((predicate) => predicate(error)).map(({ name }) => name)
}

t.test('a parameter has the type of its cast', async (t) => {
  const rows = await database.queryJson(sql`
    SELECT json_build_array(${'public.x'}::text, ${1.5}::float8, ${false}::boolean, ${null}::int,
      ${'{"a":[1]}'}::json)::text AS json`)
  t.strictSame(rows, [['public.x', 1.5, false, null, { a: [1] }]])
})

t.test('a statement is prepared once', async (t) => {
  const counts = await database.runTransaction(async (transaction) => {
    for (const value of [1, 2, 3]) await transaction.queryText(sql`SELECT ${value}::text AS json`)
    return transaction.queryJson(sql`
      SELECT count(*)::text AS json FROM pg_prepared_statements
      WHERE statement = ${'SELECT $1::text AS json'}::text`)
  })
  t.strictSame(counts, [1])
})

t.test('a transaction whose callback throws is rolled back', async (t) => {
  const transactionPromise = database.runTransaction(async (transaction) => {
    await createCampaign(transaction)
    throw new Error('expected failure')
  })
  await t.rejects(transactionPromise, { message: 'expected failure' })
  t.strictSame(await listCampaignNames(database), [])
})

t.test('errors are classified by their SQLSTATE', async (t) => {
  const { id } = await createCampaign(database)
  t.strictSame(await classifyFailure(createCampaign(database, { id })), [
    'isRejectedStatement',
    'isUniqueViolation',
  ])
  t.strictSame(await classifyFailure(database.execute(sql`SELECT 1 / 0`)), ['isRejectedStatement'])
  const raiseDiskFull = sql`DO 'BEGIN RAISE disk_full; END'`
  t.strictSame(
    await classifyFailure(database.runTransaction(({ execute }) => execute(raiseDiskFull))),
    ['isUnavailable', 'isDiskFull'],
  )
  t.strictSame(await classifyFailure(Promise.reject(new TypeError('a bug'))), [])
})

t.test('concurrent reads and writes', (t) => checkReadsAndWrites(t, database))
