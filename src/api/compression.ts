import { fastifyCompress } from '@fastify/compress'
import type { App } from './server.ts'

/** Compresses the responses of the routes that `registerRoutes` adds, if they exceed 1 KB. Other routes get no hook. */
export function registerCompressedRoutes(app: App, registerRoutes: (scope: App) => void): void {
  void app.register(async (scope: App) => {
    await scope.register(fastifyCompress, {
      encodings: ['br', 'gzip', 'identity'],
      globalDecompression: false,
    })
    registerRoutes(scope)
  })
}
