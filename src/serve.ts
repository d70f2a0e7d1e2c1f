import { addAbortListener } from 'node:events'
import type { BaseLogger } from 'pino'
import { loadAdminToken } from './admin-token.ts'
import { buildApp } from './api/app.ts'
import { createApplication } from './application/application.ts'
import type { AutomaticBackups } from './automatic-backups.ts'
import type { Config } from './config.ts'
import { runWhileListening } from './api/lifecycle.ts'
import { createLogger } from './api/logging.ts'
import type { App } from './api/server.ts'
import { StartupError, VERSION } from './package.ts'
import { limitAbortedStartup, shutDown } from './process/shutdown.ts'
import { printSignInLink } from './process/sign-in-link.ts'
import { openDatabase } from './store/database/database.ts'
import { openStore } from './store/store.ts'

/** Returns the URL that `app` listens on. */
async function startListening(app: App, { host, port }: Config): Promise<string> {
  // `listen` would also load the plugins, whose errors have nothing to do with HOST or PORT.
  await app.ready()
  return app.listen({ host, port }).catch((cause: NodeJS.ErrnoException) => {
    const isPortError = cause.code === 'EADDRINUSE' || cause.code === 'EACCES'
    throw new StartupError(`Cannot listen on ${isPortError ? `PORT ${port}` : 'HOST'}`, { cause })
  })
}

async function createAutomaticBackups(
  { databaseUrl, dataDir }: Config,
  log: BaseLogger,
): Promise<AutomaticBackups | undefined> {
  if (databaseUrl) return undefined
  // Imported on demand, as the embedded database is.
  const module = await import('./automatic-backups.ts')
  return new module.AutomaticBackups(dataDir, log)
}

/** Resolves when start-up is complete. The service then runs until `shutdownSignal` aborts. */
export async function serve(config: Config, shutdownSignal: AbortSignal): Promise<void> {
  const log = createLogger(config.logLevel)
  const startupLimit = limitAbortedStartup(shutdownSignal, log)
  await using failureCleanup = new AsyncDisposableStack()

  const backups = await createAutomaticBackups(config, log)
  const database = await openDatabase(config, log, async (reader) =>
    backups?.backUpBeforeMigration({ reader, adminTokenHash: loadAdminToken(config).hash }),
  )
  failureCleanup.defer(() => database.close())
  const admin = loadAdminToken(config)
  const application = createApplication(
    await openStore(database),
    { ...config, adminTokenHash: admin.hash },
    log,
  )
  const app = await buildApp(config, application, log)
  failureCleanup.defer(() => app.close())
  if (backups) runWhileListening(app, (signal) => backups.runDaily(application, signal))
  const discord = config.discord && (await import('./discord-supervisor.ts'))
  if (shutdownSignal.aborted) await shutDown(app, database, log)
  const url = await startListening(app, config)
  // Start-up has succeeded, so this cancels the deferred calls.
  failureCleanup.move()
  startupLimit[Symbol.dispose]()

  const stopBot = discord?.startDiscordBot(url, application, config, log)
  addAbortListener(shutdownSignal, () => {
    log.info({ signal: shutdownSignal.reason }, 'shutting down after in-flight requests complete')
    void shutDown(app, database, log, stopBot)
  })
  log.info(
    { url, database: config.databaseUrl ? 'postgres' : 'embedded' },
    `Golemworks ${VERSION} is ready. The GM's page is at ${url}/ and the API's docs at ${url}/docs. ` +
      (backups ? `Daily backups are in ${backups.directory.path}. ` : '') +
      admin.description,
  )
  log.flush()
  printSignInLink(url, application.operatorSignIn)
}
