import type { BaseLogger } from 'pino'
import { connectToPostgres } from './postgres.ts'
import type { Server } from './server.ts'

export interface DatabaseSettings {
  databaseUrl?: string
  databasePoolSize?: number
  dataDir: string
}

export function getSettingName({ databaseUrl }: DatabaseSettings): string {
  return databaseUrl ? 'DATABASE_URL' : 'DATA_DIR'
}

/** Connects to the database, and leaves its schema as it is. */
export async function startServer(settings: DatabaseSettings, log: BaseLogger): Promise<Server> {
  const { databaseUrl, databasePoolSize, dataDir } = settings
  if (databaseUrl) return connectToPostgres(databaseUrl, log, databasePoolSize)
  // Imported on demand, because its native module does not load on every platform.
  const { startEmbedded } = await import('../embedded/pool.ts')
  return startEmbedded(dataDir, log)
}
