import type { RuntimeQueryable } from '@prisma/orm-family-sql/runtime'
import type { Sql } from 'sql-template-tag'
import type { Connection, PrismaClient } from './connection.ts'

type RawStatement = ReturnType<PrismaClient['raw']['sql']>
type BindSite = Parameters<PrismaClient['raw']['sql']>[1]
type TextParameters = Record<number, string | null>
type ConnectionFactory = (target: RuntimeQueryable, models: Connection['models']) => Connection

/** This codec renders a bare `$1`, so the statement's own cast decides the parameter's type. */
const TEXT_PARAMETER = { codecId: 'pg/text@1', nullable: true } as const

function declareParameters({ values }: Sql): Record<string, typeof TEXT_PARAMETER> {
  return Object.fromEntries(values.map((_, index) => [index, TEXT_PARAMETER]))
}

function encodeParameters({ values }: Sql): TextParameters {
  const parameters: TextParameters = {}
  for (const [index, value] of values.entries()) {
    // oxlint-disable-next-line typescript/no-base-to-string -- Every value is a primitive.
    parameters[index] = value === null || value === undefined ? null : String(value)
  }
  return parameters
}

function memoizeByText<T>(prepare: (statement: Sql) => T): (statement: Sql) => T {
  const cache = new Map<string, T>()
  return (statement) => cache.getOrInsertComputed(statement.text, () => prepare(statement))
}

/** The connections that one factory creates share its prepared statements. */
export function createConnectionFactory(client: PrismaClient): ConnectionFactory {
  function buildRaw(
    { strings }: Sql,
    bindSites: Record<string, BindSite> | BindSite[],
  ): RawStatement {
    return client.raw.sql(
      Object.assign([...strings], { raw: strings }),
      ...Object.values(bindSites),
    )
  }

  const prepareQuery = memoizeByText((statement) =>
    client.prepare(declareParameters(statement), (bindSites) =>
      buildRaw(statement, bindSites).returnsRow({ json: 'pg/text@1' }).build(),
    ),
  )
  const prepareExecution = memoizeByText((statement) =>
    client.prepare(declareParameters(statement), (bindSites) =>
      buildRaw(statement, bindSites).affectedCount().build(),
    ),
  )

  return (target, models) => {
    async function queryRows(statement: Sql): Promise<{ json: string }[]> {
      const prepared = await prepareQuery(statement)
      return prepared.query(target, encodeParameters(statement)).toArray()
    }

    function queryRowsUnprepared(statement: Sql): Promise<{ json: string }[]> {
      const plan = buildRaw(statement, statement.values.map(String))
        .returnsRow({ json: 'pg/text@1' })
        .build()
      return target.query(plan).toArray()
    }

    return {
      models,
      async queryText(statement, { isPrepared } = { isPrepared: true }) {
        const rows = await (isPrepared ? queryRows : queryRowsUnprepared)(statement)
        return rows.map(({ json }) => json)
      },
      queryJson: async (statement) =>
        (await queryRows(statement)).map(({ json }) => JSON.parse(json)),
      async execute(statement) {
        const prepared = await prepareExecution(statement)
        return (await prepared.execute(target, encodeParameters(statement))).affectedRows
      },
    }
  }
}
