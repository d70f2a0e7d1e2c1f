import type { PGlite } from '@electric-sql/pglite'

/**
 * Autovacuum's rules, with two differences. PGlite loses its counters at every restart, so each
 * table is due once after a start. Inserts have a fixed threshold, which keeps each VACUUM short.
 *
 * An empty table is never analyzed, because the planner would then prefer to scan it.
 */
const DUE_STATEMENTS = `
  WITH tables AS (
    SELECT stats.*, relid::regclass AS name, greatest(reltuples, 0) AS row_count
    FROM pg_stat_all_tables stats JOIN pg_class ON oid = relid
  )
  SELECT 0 AS priority, 'CHECKPOINT' AS statement FROM pg_control_checkpoint()
  WHERE pg_current_wal_insert_lsn() - redo_lsn > pg_size_bytes('16MB')
  UNION ALL
  SELECT 1, 'ANALYZE ' || name FROM tables
  WHERE schemaname NOT IN ('pg_catalog', 'pg_toast', 'information_schema') AND (
    n_mod_since_analyze > 50 + row_count
    OR last_analyze IS NULL AND pg_relation_size(relid) > pg_size_bytes('32kB'))
  UNION ALL
  SELECT 2 + (schemaname <> 'public')::int,
    'VACUUM (PROCESS_TOAST false, SKIP_DATABASE_STATS) ' || name FROM tables
  WHERE n_dead_tup > 200 + row_count / 5
    OR n_ins_since_vacuum > 10000
    OR last_vacuum IS NULL AND pg_relation_size(relid) > pg_size_bytes('256kB')
  ORDER BY priority`

export async function listDueStatements(postgres: PGlite): Promise<string[]> {
  await postgres.exec('SELECT pg_stat_force_next_flush()')
  const [result] = await postgres.exec(DUE_STATEMENTS)
  return result?.rows.map(({ statement }) => statement) ?? []
}
