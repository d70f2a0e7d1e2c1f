import { hash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { fastifyStatic } from '@fastify/static'
import type { App } from '../server.ts'
import { resolvePackagePath } from '../../package.ts'
import { SHEET_STYLE } from '../../render/sheet-style.ts'

function formatHashSource(code: string): string {
  return `'sha256-${hash('sha256', code, 'base64')}'`
}

/** A record sheet that the page opens inherits this policy, so it must allow the sheet's style. */
function buildPagePolicy(html: string): string {
  const inlineScripts = html.match(/(?<=<script>).*?(?=<\/script>)/gs) ?? []
  return [
    "default-src 'self'",
    `script-src 'self' ${inlineScripts.map(formatHashSource).join(' ')}`,
    `style-src 'self' ${formatHashSource(SHEET_STYLE)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/** Serves the web client. The Content-Security-Policy hook is scoped to its routes. */
export async function registerWebClientRoutes(app: App): Promise<void> {
  const pagePolicy = buildPagePolicy(
    await readFile(resolvePackagePath('dist/web/index.html'), 'utf8'),
  )
  await app.register(async (scope) => {
    scope.addHook('onRequest', async (_request, reply) => {
      reply.header('content-security-policy', pagePolicy)
    })
    await scope.register(fastifyStatic, {
      root: resolvePackagePath('dist/web'),
      wildcard: false,
      preCompressed: true,
      globIgnore: ['**/*.{br,gz}'],
    })
  })
}
