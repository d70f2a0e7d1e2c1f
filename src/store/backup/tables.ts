import { escapeIdentifier } from 'pg'
import { readContract, type ContractTable } from '../database/contracts.ts'

interface Column {
  name: string
  /** The name as SQL. */
  identifier: string
  type: string
  /** The type that a backup holds the value as. */
  backupType: string
}

export interface Table {
  name: string
  /** The name as SQL, without its schema. */
  identifier: string
  columns: Column[]
  keyNames: string[]
}

export interface RowBatch {
  table: string
  /** Each row maps its column names to their values. */
  rows: Record<string, unknown>[]
}

/** As JSON values, these would lose their spelling or precision, or JSON's null become SQL's. */
const TYPES_HELD_AS_TEXT = new Set(['json', 'jsonb', 'int8', 'numeric'])

function listColumns({ columns }: ContractTable): Column[] {
  return Object.entries(columns).map(([name, { dataType, many }]) => {
    const type = dataType.replace('pg/', '') + (many ? '[]' : '')
    const backupType = TYPES_HELD_AS_TEXT.has(type) ? 'text' : type
    return { name, identifier: escapeIdentifier(name), type, backupType }
  })
}

/** Lists every table of a contract, each after those that its foreign keys refer to. */
export function listTables(contractHash: string): Table[] {
  const definitions = readContract(contractHash).storage.namespaces.public.entries.table
  const tables = new Map<string, Table>()
  function addTable(name: string): void {
    const definition = definitions[name]!
    for (const { target } of definition.foreignKeys) addTable(target.tableName)
    tables.set(name, {
      name,
      identifier: escapeIdentifier(name),
      columns: listColumns(definition),
      keyNames: definition.primaryKey.columns,
    })
  }
  for (const name of Object.keys(definitions)) addTable(name)
  return [...tables.values()]
}

/** Formats the primary key's columns as an SQL list, with `prefix` before each. */
export function formatKey({ keyNames }: Table, prefix = ''): string {
  return keyNames.map((name) => prefix + escapeIdentifier(name)).join(', ')
}
