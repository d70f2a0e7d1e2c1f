import { existsSync, readFileSync } from 'node:fs'
import type { ControlClient } from '@prisma/orm-toolchain/cli/control-api'
import { resolvePackagePath } from '../../package.ts'
import contractJson from '../generated/contract.json' with { type: 'json' }

/** The version of this release's schema. */
export const CONTRACT_HASH: string = contractJson.storage.storageHash

export const MIGRATIONS_PATH = resolvePackagePath('prisma/migrations')

export interface ContractTable {
  columns: Record<string, { dataType: string; many?: object }>
  primaryKey: { columns: string[] }
  foreignKeys: { target: { tableName: string } }[]
}

/** The contract of any release. */
export type StoredContract = Parameters<ControlClient['dbSign']>[0]['contract'] & {
  storage: { namespaces: { public: { entries: { table: Record<string, ContractTable> } } } }
}

function getContractPath(hash: string): string {
  return `${MIGRATIONS_PATH}/snapshots/${hash}/contract.json`
}

/** True for the schema of this release and of every earlier one. */
export function isKnownContract(hash: string): boolean {
  return existsSync(getContractPath(hash))
}

export function readContract(hash: string): StoredContract {
  if (isKnownContract(hash)) return JSON.parse(readFileSync(getContractPath(hash), 'utf8'))
  throw new Error(
    `it is newer than this program (schema version ${hash.slice(0, 12)}). Upgrade Golemworks.`,
  )
}
