/** The row types and SQL fragments that the repositories share. */
import sql, { raw, type Sql } from 'sql-template-tag'
import type { Connection, QueryOptions } from './database/connection.ts'
import type { FieldOutputTypes } from './generated/contract.d.ts'

type Models = FieldOutputTypes['public']

type JsonValue<Value> = Value extends Date | Uint8Array ? string : Value

/** A row of the contract's `Model`, as JSON. A `json` column takes any value. */
export type Row<Model extends keyof Models> = {
  [Column in keyof Models[Model]]: Record<string, never> extends Models[Model][Column]
    ? unknown
    : JsonValue<Models[Model][Column]>
}

interface RowsByTable {
  constructs: Row<'Construct'>
  players: Row<'Player'>
  crafters: Row<'Crafter'>
  projects: Row<'Project'>
  events: Row<'Event'>
  changes: Row<'Change'>
  idempotency_records: Row<'IdempotencyRecord'>
}
type Table = keyof RowsByTable

/** The ASCII record separator, which cannot occur in JSON text. */
export const SEPARATOR = '\x1e'
export const SEPARATOR_SQL = sql`chr(30)`

/** The database's clock, which all instances share. */
export const NOW = sql`(now() AT TIME ZONE 'UTC')`

/** For a transaction whose work grows with the length of a campaign's log. */
export const LONG_TRANSACTION = { timeoutMs: 10 * 60_000 }

/** Formats a timestamp column as `Date.prototype.toISOString` does, under any `DateStyle`. */
export function formatTimestamp(column: string): Sql {
  return raw(`to_char("${column}", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`)
}

/** Formats the UTF-8 of `text` as the input of a `bytea`. */
export function formatBytes(text: string): string {
  return `\\x${Buffer.from(text).toString('hex')}`
}

/** A subquery with one column, `value`, and a row for each of `values`. */
export function selectValues(values: readonly string[], type: 'text' | 'uuid'): Sql {
  return sql`(SELECT value::${raw(type)} FROM json_array_elements_text(${JSON.stringify(values)}::json))`
}

/** `condition` selects the `rows` to insert. They are one parameter, so the text never varies. */
export function buildInsert<Name extends Table>(
  table: Name,
  rows: RowsByTable[Name][],
  condition = sql`true`,
): Sql {
  return sql`INSERT INTO public.${raw(table)} SELECT *
    FROM json_populate_recordset(null::public.${raw(table)}, ${JSON.stringify(rows)}::json)
    WHERE ${condition}`
}

export function buildConflictUpdate<Model extends keyof Models>(
  keyColumns: readonly (keyof Row<Model> & string)[],
  updatedColumns: readonly (keyof Row<Model> & string)[],
): Sql {
  const key = keyColumns.map((column) => `"${column}"`).join(', ')
  const assignments = updatedColumns.map((column) => `"${column}" = excluded."${column}"`)
  return raw(`ON CONFLICT (${key}) DO UPDATE SET ${assignments.join(', ')}`)
}

export function buildDelete(
  table: Table,
  rows: { campaignId: string; id: string }[],
  condition: Sql,
): Sql {
  return sql`DELETE FROM public.${raw(table)} WHERE ctid = ANY (ARRAY(
    SELECT (
      SELECT ctid FROM public.${raw(table)} WHERE "campaignId" = deleted."campaignId" AND id = deleted.id
    ) FROM json_to_recordset(${JSON.stringify(rows)}::json) AS deleted("campaignId" uuid, id uuid)
    WHERE ${condition}
  ))`
}

/** The rows of one read, where a whole table of a campaign is iterated. */
export const PAGE_SIZE = 200

/** Reads the JSON value `header` and the rows of `page` in one statement, so that they agree. */
export async function queryPage<Header>(
  connection: Connection,
  header: Sql,
  page: Sql,
  options?: QueryOptions,
): Promise<[Header, string[]]> {
  const [headerJson, ...rows] = await connection.queryText(
    sql`SELECT coalesce(to_json(${header}), 'null')::text AS json UNION ALL (${page})`,
    options,
  )
  return [JSON.parse(headerJson!), rows]
}

const ROWS_PER_DELETE = 5000

/** Deletes any number of rows, in statements that are short enough not to delay other requests. */
export async function deleteInBatches(
  connection: Connection,
  table: Table,
  condition: Sql,
): Promise<void> {
  const statement = sql`DELETE FROM public.${raw(table)} WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM public.${raw(table)} WHERE ${condition} LIMIT ${ROWS_PER_DELETE}::int
  ))`
  while ((await connection.execute(statement)) > 0);
}
