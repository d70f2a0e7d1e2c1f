import type { ClientBase } from 'pg'

/** Has one row: the storage hash of the contract that the tables match. */
export const VERSION_TABLE = 'golemworks_schema'

/** Version 0.1 recorded its one migration in Prisma 7's table. */
const PRISMA_7_TABLE = '_prisma_migrations'
const FORMAT_1_MIGRATION = '20270102150044_init'
const FORMAT_1_HASH = '0a1e729c46b42e23749a31801d35ebc6b3230beb2b5ca21930603858ed2ef3d1'
export const FORMAT_1_TABLES = [PRISMA_7_TABLE, 'campaigns', 'constructs', 'receipts']

/** Returns those of `names` that are relations in `schema`. */
export async function findTables(
  client: ClientBase,
  schema: string,
  names: string[],
): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT relname AS name FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
     WHERE nspname = $1 AND relname = ANY($2)`,
    [schema, names],
  )
  return rows.map(({ name }) => name)
}

/** Returns undefined if `schema` has no tables of ours. */
export async function readContractHash(
  client: ClientBase,
  schema: string,
): Promise<string | undefined> {
  const tables = await findTables(client, schema, [VERSION_TABLE, PRISMA_7_TABLE, 'campaigns'])
  if (tables.includes(VERSION_TABLE)) {
    const { rows } = await client.query(`SELECT hash FROM public.${VERSION_TABLE}`)
    return rows[0]?.hash
  }
  // Without `campaigns`, Prisma 7's table is another application's, and may not be readable.
  if (tables.length < 2) return undefined
  const { rowCount } = await client.query(
    `SELECT FROM public.${PRISMA_7_TABLE} WHERE migration_name = $1`,
    [FORMAT_1_MIGRATION],
  )
  return rowCount ? FORMAT_1_HASH : undefined
}

/** Version 0.1 then fails to start, and another application's Prisma 7 sees only its own rows. */
async function deleteFormat1Record(client: ClientBase): Promise<void> {
  const table = `public.${PRISMA_7_TABLE}`
  await client.query(`DELETE FROM ${table} WHERE migration_name = $1`, [FORMAT_1_MIGRATION])
  const { rowCount } = await client.query(`SELECT FROM ${table} LIMIT 1`)
  if (!rowCount) await client.query(`DROP TABLE ${table}`)
}

export async function writeContractHash(
  client: ClientBase,
  schema: string,
  previousHash: string | undefined,
  hash: string,
): Promise<void> {
  // Tables of format 1 that a restore created have our version table, and no record in Prisma 7's.
  const hasVersionTable = (await findTables(client, schema, [VERSION_TABLE])).length > 0
  if (previousHash === FORMAT_1_HASH && !hasVersionTable) await deleteFormat1Record(client)
  await client.query(`
    CREATE TABLE IF NOT EXISTS public.${VERSION_TABLE} (hash text PRIMARY KEY);
    DELETE FROM public.${VERSION_TABLE}`)
  await client.query(`INSERT INTO public.${VERSION_TABLE} VALUES ($1)`, [hash])
}
