import { pino } from 'pino'
import { loadAdminToken } from '../../src/admin-token.ts'
import { buildApp } from '../../src/api/app.ts'
import { createApplication } from '../../src/application/application.ts'
import { readConfig } from '../../src/config.ts'
import { startDiscordBot } from '../../src/discord-supervisor.ts'
import { openDatabase } from '../../src/store/database/database.ts'
import { openStore } from '../../src/store/store.ts'
import { ADMIN_TOKEN, createServiceClient } from './api.ts'
import { createEmptyDatabase } from './databases.ts'

/**
 * Starts the service in this process, on loopback with a real database, until the teardown of `t`.
 */
export async function startService(t, overrides = {}) {
  const hasDatabase = 'DATABASE_URL' in overrides || 'DATA_DIR' in overrides
  const settings = {
    ADMIN_TOKEN,
    RATE_LIMIT_PER_MINUTE: '0',
    ...(hasDatabase || (await createEmptyDatabase())),
    ...overrides,
  }
  const config = readConfig(settings)
  const logs = []
  const log = pino({ level: 'info' }, { write: (line) => logs.push(line) })
  const database = await openDatabase(config, log)
  const options = { ...config, adminTokenHash: loadAdminToken(config).hash }
  const application = createApplication(await openStore(database), options, log)
  const app = await buildApp(config, application, log)
  const url = await app.listen({ host: '127.0.0.1', port: 0 })

  const stopBot = config.discord && startDiscordBot(url, application, config, log)

  async function closeService() {
    await stopBot?.()
    await app.close()
    await database.close()
  }
  let stopPromise
  const stop = () => (stopPromise ??= closeService())
  t.teardown(stop)
  return {
    ...createServiceClient(url),
    app,
    database,
    models: database.models,
    application,
    settings,
    logs,
    stop,
  }
}
