import type { ClientBase } from 'pg'
import type { BaseLogger } from 'pino'
import contractJson from '../generated/contract.json' with { type: 'json' }
import { VERSION_TABLE } from './schema-version.ts'

export const TABLE_NAMES = [...Object.keys(contractJson.roots), VERSION_TABLE]

/** The roles that the HTTP APIs of Supabase, Neon and PostgREST run their callers' queries as. */
const API_ROLES = ['anon', 'anonymous', 'authenticated', 'web_anon']

/** Grantee 0 is PUBLIC, which includes every role. */
const SELECT_GRANTS = `
  SELECT DISTINCT relname AS "table", coalesce(quote_ident(rolname), 'PUBLIC') AS role,
    pg_has_role(relowner, 'USAGE') AS "isOwner"
  FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    CROSS JOIN aclexplode(relacl) LEFT JOIN pg_roles r ON r.oid = grantee
  WHERE nspname = $1 AND relname = ANY($2) AND grantee <> relowner
    AND (grantee = 0 OR (rolname = ANY($3) AND rolname <> current_user))`

interface Grant {
  table: string
  role: string
  isOwner: boolean
}

/**
 * Some hosts grant every new table to a public API's role. Row-level security would also deny a
 * read/write role that does not own the tables, and would not cover TRUNCATE.
 */
export async function revokePublicPrivileges(
  client: ClientBase,
  schema: string,
  log: BaseLogger,
): Promise<void> {
  const { rows } = await client.query<Grant>(SELECT_GRANTS, [schema, TABLE_NAMES, API_ROLES])
  for (const { table, role, isOwner } of rows) {
    if (isOwner) await client.query(`REVOKE ALL ON public.${table} FROM ${role} CASCADE`)
    else
      log.warn(
        { table, role },
        "a public role has privileges that only the table's owner can revoke",
      )
  }
}
