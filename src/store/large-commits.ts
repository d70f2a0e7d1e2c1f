/** Stores a commit of thousands of constructs in pages, so that no statement's size grows with it. */
import sql from 'sql-template-tag'
import { splitIntoPages } from '../common/paging.ts'
import { type Commit, type Write, listAppendedEvents } from '../model/snapshot.ts'
import { buildConstructWrites } from './construct-writes.ts'
import type { Connection } from './database/connection.ts'
import { buildLogRows } from './event-writes.ts'
import { buildInsert, PAGE_SIZE } from './sql.ts'

/** Above a full queue of ordinary commands, which should share one statement. */
const MIN_LARGE_WRITE_COUNT = 500

const CONSTRUCT_WRITES = new Set<Write['type']>([
  'save-construct',
  'save-construct-state',
  'delete-construct',
])

/** Counts only the writes that store or log a whole construct, which is several times the size of a state. */
export function isLargeCommit({ writes }: Commit): boolean {
  return (
    writes.filter(({ type }) => type === 'save-construct' || type === 'delete-construct').length >=
    MIN_LARGE_WRITE_COUNT
  )
}

export function omitPagedWrites({ campaign, writes }: Commit): Commit {
  return {
    campaign,
    writes: writes.filter(({ type }) => type !== 'append-event' && !CONSTRUCT_WRITES.has(type)),
  }
}

/** `transaction` must already hold the campaign's lock. */
export async function storePagedWrites(
  transaction: Connection,
  { campaign, writes }: Commit,
): Promise<void> {
  const constructWrites = writes.filter(({ type }) => CONSTRUCT_WRITES.has(type))
  for (const page of splitIntoPages(constructWrites, PAGE_SIZE)) {
    for (const statement of buildConstructWrites([{ campaign, writes: page }], sql`true`))
      await transaction.execute(statement)
  }
  const events = listAppendedEvents(writes)
  const logRows = buildLogRows([{ campaignId: campaign.id, events }])
  await transaction.execute(buildInsert('events', logRows.events))
  for (const page of splitIntoPages(logRows.changes, PAGE_SIZE))
    await transaction.execute(buildInsert('changes', page))
}
