/**
 * The embedded database has one session, so a long transaction would block every request. Instead,
 * triggers save each row as it was before its first change, and every read is its own transaction.
 */
import type { Pool } from 'pg'
import { formatKey, type Table } from './tables.ts'
import { openTransactionView, type ConsistentView } from './view.ts'

const SCHEMA = 'golemworks_backup'

/** This also drops the triggers. */
const DROP_SAVED_ROWS = `DROP SCHEMA IF EXISTS ${SCHEMA} CASCADE`

/** A row that was inserted after the view opened is saved as its key alone. */
function buildTriggerSql(table: Table): string {
  const liveTable = `public.${table.identifier}`
  const savedTable = `${SCHEMA}.${table.identifier}`
  return `
    CREATE TABLE ${savedTable} AS SELECT *, true AS "isInView" FROM ${liveTable} WITH NO DATA;
    ALTER TABLE ${savedTable} ADD PRIMARY KEY (${formatKey(table)});
    CREATE FUNCTION ${savedTable}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF TG_OP <> 'INSERT' THEN
        INSERT INTO ${savedTable} SELECT OLD.*, true ON CONFLICT DO NOTHING;
      END IF;
      IF TG_OP <> 'DELETE' THEN
        INSERT INTO ${savedTable} (${formatKey(table)}) VALUES (${formatKey(table, 'NEW.')})
        ON CONFLICT DO NOTHING;
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER ${SCHEMA} AFTER INSERT OR UPDATE OR DELETE ON ${liveTable}
      FOR EACH ROW EXECUTE FUNCTION ${savedTable}();`
}

function listSources(table: Table): string[] {
  const savedTable = `${SCHEMA}.${table.identifier}`
  // Unlike NOT EXISTS, a scalar subquery is always one index probe for each row.
  const isChanged = `SELECT true FROM ${savedTable} WHERE (${formatKey(table)}) = (${formatKey(table, 'live.')})`
  return [
    `public.${table.identifier} live WHERE (${isChanged}) IS NULL`,
    `${savedTable} WHERE "isInView"`,
  ]
}

/** Removes a view that is open, or that a crash left. After a failure on a full disk, the next call does. */
export async function dropCopyOnWriteView(pool: Pool): Promise<void> {
  await pool.query(DROP_SAVED_ROWS).catch(() => {})
}

/** Only one such view may be open at a time. */
export async function openCopyOnWriteView(pool: Pool, tables: Table[]): Promise<ConsistentView> {
  await pool.query(
    `${DROP_SAVED_ROWS}; CREATE SCHEMA ${SCHEMA}; ${tables.map(buildTriggerSql).join('')}`,
  )
  return {
    listSources,
    async queryText(text, values) {
      await using transaction = await openTransactionView(pool)
      return await transaction.queryText(text, values)
    },
    [Symbol.asyncDispose]: () => dropCopyOnWriteView(pool),
  }
}
