import type { Logger } from 'pino'
import { DESIGN_ODDS } from '../application/actions/attack-odds.ts'
import type { Application } from '../application/application.ts'
import type { Config } from '../config.ts'
import { CALCULATIONS, KINDS, ROLLS, SYSTEMS } from '../rules/catalog.ts'
import { registerAuthentication } from './authentication.ts'
import { runWhileListening } from './lifecycle.ts'
import { measureRequests } from './metrics.ts'
import { serveOpenApi } from './openapi.ts'
import { createRateLimiter, limitRoutesWithoutAccess } from './rate-limit.ts'
import { registerActionRoutes } from './routes/actions.ts'
import { registerBackupRoute } from './routes/backup.ts'
import { registerCalculationRoute, registerOddsRoute } from './routes/calculations.ts'
import { registerCampaignRoutes } from './routes/campaigns.ts'
import { registerClockRoute } from './routes/clock.ts'
import { registerConstructCollectionRoutes } from './routes/construct-collection.ts'
import { registerConstructRoutes } from './routes/constructs.ts'
import { registerCrafterRoutes } from './routes/crafters.ts'
import { registerProjectRoutes } from './routes/projects.ts'
import { registerDeletedCampaignRoutes } from './routes/deleted-campaigns.ts'
import { registerHistoryRoutes } from './routes/history.ts'
import { registerHouseRuleRoutes } from './routes/house-rules.ts'
import { registerExportRoute, registerImportRoute } from './routes/import-export.ts'
import { registerMonitoringRoutes } from './routes/monitoring.ts'
import { registerPendingHitRoutes } from './routes/pending-hits.ts'
import { registerPlayerRoutes } from './routes/players.ts'
import { registerRollRoute } from './routes/rolls.ts'
import { registerRulesRoutes } from './routes/rules.ts'
import { registerSignInRoute } from './routes/sign-in.ts'
import { registerSpreadsheetImportRoute } from './routes/spreadsheets.ts'
import { registerStatsRoutes } from './routes/stats.ts'
import { registerStreamRoute } from './routes/stream.ts'
import { registerTokenRoutes } from './routes/tokens.ts'
import { registerWebClientRoutes } from './routes/web-client.ts'
import { registerWebhookRoutes } from './routes/webhooks.ts'
import { createServer, type App } from './server.ts'
import { rejectUnmatchedRequests } from './unmatched-requests.ts'

function registerGameRoutes(app: App, application: Application): void {
  registerRulesRoutes(app)
  for (const kind of KINDS) registerStatsRoutes(app, kind)
  for (const calculation of CALCULATIONS) registerCalculationRoute(app, calculation)
  for (const odds of DESIGN_ODDS) registerCalculationRoute(app, odds, 'Rolls')
  for (const roll of ROLLS) {
    registerRollRoute(app, application, roll)
    registerOddsRoute(app, roll)
  }
}

function registerHouseRules(app: App, application: Application): void {
  for (const system of SYSTEMS) registerHouseRuleRoutes(app, application, system)
}

/** Builds the HTTP service, which is not yet listening. */
export async function buildApp(
  config: Config,
  application: Application,
  log: Logger,
): Promise<App> {
  const app = await createServer(config, log)
  const { rateLimitPerMinute } = config
  const limitRate =
    rateLimitPerMinute > 0 ? await createRateLimiter(app, rateLimitPerMinute) : undefined
  registerAuthentication(app, application.authenticator, limitRate)
  if (limitRate) limitRoutesWithoutAccess(app, limitRate)
  await rejectUnmatchedRequests(app, limitRate)
  const metrics = measureRequests(app)
  await serveOpenApi(app)

  const routeGroups: ((scope: App, application: Application) => unknown)[] = [
    registerGameRoutes,
    registerCampaignRoutes,
    registerDeletedCampaignRoutes,
    registerHouseRules,
    registerTokenRoutes,
    registerPlayerRoutes,
    registerConstructCollectionRoutes,
    registerConstructRoutes,
    registerSpreadsheetImportRoute,
    registerActionRoutes,
    registerPendingHitRoutes,
    registerCrafterRoutes,
    registerProjectRoutes,
    registerClockRoute,
    registerHistoryRoutes,
    registerStreamRoute,
    registerBackupRoute,
    registerExportRoute,
    (scope) => registerImportRoute(scope, application, config.importLimitMb),
    registerWebhookRoutes,
    (scope) => registerMonitoringRoutes(scope, application, metrics),
    registerSignInRoute,
    registerWebClientRoutes,
  ]
  for (const registerRoutes of routeGroups) {
    await app.register(async (scope: App) => registerRoutes(scope, application))
  }
  runWhileListening(app, (signal) => application.runBackgroundTasks(signal))
  return app
}
