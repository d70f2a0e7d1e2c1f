import { PostgresControlDriver } from '@prisma/orm-target-postgres/driver/control'
import { escapeIdentifier, type Client } from 'pg'
import { CONTRACT_SCHEMA } from './schema-name.ts'

/** The migrator's transactions nest in the caller's, so that the whole upgrade is atomic. */
const SAVEPOINT_STATEMENTS = new Map([
  ['BEGIN', 'SAVEPOINT migrator'],
  ['COMMIT', 'RELEASE SAVEPOINT migrator'],
  ['ROLLBACK', 'ROLLBACK TO SAVEPOINT migrator; RELEASE SAVEPOINT migrator'],
])

const QUOTED_PRISMA_SCHEMA = /(?<=["'])prisma(_contract)?(?=["'])/g
const SCHEMA_COLUMNS = ['nspname', 'referenced_table_schema']

/**
 * Prisma's migrator has fixed schema names: `public` for the contract, and `prisma` for its own
 * records (`prisma_contract` in release candidates). This driver substitutes others.
 */
export class MigrationDriver extends PostgresControlDriver {
  readonly #schema: string
  readonly #recordSchema: string

  /** `client` already replaces `public` with `schema` where it qualifies a name in SQL text. */
  constructor(client: Client, schema: string, recordSchema: string) {
    super(client)
    this.#schema = schema
    this.#recordSchema = recordSchema
  }

  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- The base class has it.
  override async query<Row>(sql: string, params?: readonly unknown[]): Promise<{ rows: Row[] }> {
    const text = SAVEPOINT_STATEMENTS.get(sql) ?? this.#replacePrismaSchema(sql)
    const values = params?.map((value) => this.#mapParameter(value))
    const { rows } = await super.query<Row>(text, values)
    for (const row of rows) this.#restoreContractSchema(Object(row))
    return { rows }
  }

  #replacePrismaSchema(text: string): string {
    return text.replaceAll(QUOTED_PRISMA_SCHEMA, `${this.#recordSchema}$1`)
  }

  #mapParameter(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#mapParameter(item))
    if (typeof value !== 'string') return value
    if (value === CONTRACT_SCHEMA) return this.#schema
    if (/^prisma(_contract)?$/.test(value)) return value.replace('prisma', this.#recordSchema)
    return this.#replacePrismaSchema(value).replace(/^"public"(?=\.)/, () =>
      escapeIdentifier(this.#schema),
    )
  }

  #restoreContractSchema(row: Record<string, unknown>): void {
    for (const column of SCHEMA_COLUMNS) {
      if (row[column] === this.#schema) row[column] = CONTRACT_SCHEMA
    }
  }
}
