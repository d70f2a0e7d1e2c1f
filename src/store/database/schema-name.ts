import { escapeIdentifier } from 'pg'

/** The schema that the contract, the migrations and raw SQL name. */
export const CONTRACT_SCHEMA = 'public'

const SCHEMA_QUALIFIER = /(?<![\w."'])(?:public|"public")\./g

/** Qualified names, unlike `search_path`, do not depend on a pooler keeping the session. */
export function replaceSchemaQualifier(sql: string, schema: string): string {
  if (schema === CONTRACT_SCHEMA) return sql
  return sql.replaceAll(SCHEMA_QUALIFIER, () => `${escapeIdentifier(schema)}.`)
}
