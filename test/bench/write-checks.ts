/** Measures a write load, and checks in the database that its writes took effect. */
import { runLoad } from './load.ts'
import { reportFailure } from './report.ts'

/** At most this many requests are in flight when a round ends, plus one that `wrk` never sends. */
const MAX_IN_FLIGHT_COUNT = 33

function checkAtLeast(load, description, actualCount, expectedCount) {
  if (actualCount >= expectedCount) return
  reportFailure(`${load.url}: ${actualCount} ${description}; expected at least ${expectedCount}.`)
}

/** Checks that each addressed row has a new state. With `hasLog`, also checks each single write. */
export async function measureUpdates({ client, hasLog }, load, seconds) {
  const readRows = async () =>
    (await client.query('SELECT id, version, md5(state::text) AS hash FROM constructs')).rows
  const previousRows = new Map((await readRows()).map((row) => [row.id, row]))
  const { validCount, distinctCount, requestsPerSecond } = await runLoad(load, seconds)
  const changedRows = (await readRows()).filter(
    ({ id, hash }) => hash !== previousRows.get(id).hash,
  )
  const expectedCount = Math.max(1, distinctCount - MAX_IN_FLIGHT_COUNT)
  checkAtLeast(load, 'rows changed their state', changedRows.length, expectedCount)
  if (!hasLog) return requestsPerSecond

  const addedCount = changedRows.reduce(
    (sum, { id, version }) => sum + version - previousRows.get(id).version,
    0,
  )
  checkAtLeast(load, 'versions were added', addedCount, validCount)
  const { rowCount } = await client.query(
    `SELECT FROM changes WHERE version > 1 AND NOT 'state' = ANY ("changedFields")`,
  )
  if (rowCount > 0) reportFailure(`${load.url}: ${rowCount} actions left the state unchanged.`)
  return requestsPerSecond
}

export async function measureInserts({ client }, load, seconds) {
  const countRows = async () =>
    (await client.query('SELECT count(*)::int FROM constructs')).rows[0].count
  const previousCount = await countRows()
  const { validCount, requestsPerSecond } = await runLoad(load, seconds)
  checkAtLeast(load, 'rows were inserted', (await countRows()) - previousCount, validCount)
  return requestsPerSecond
}
