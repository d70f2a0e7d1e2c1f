import type { Readable } from 'node:stream'
import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { BACKUP_EXTENSION } from '../../application/backup/format.ts'
import { writeBackup } from '../../application/backup/write-backup.ts'
import { DomainError } from '../../common/domain-error.ts'
import { createClosingSignal } from '../lifecycle.ts'
import type { App } from '../server.ts'
import { openSpoolFile } from '../spool.ts'

const GZIP = 'application/gzip'

function explainSpoolError(error: unknown, signal: AbortSignal): unknown {
  if (signal.aborted) {
    return new DomainError('database-unavailable', 'The backup was aborted. Retry the request.')
  }
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error
  if (error.syscall !== 'open' && error.syscall !== 'write') return error
  return new DomainError(
    'database-unavailable',
    `Cannot write the backup to the temporary directory (${String(error.code)}). Free space there, or set TMPDIR.`,
  )
}

export function registerBackupRoute(app: App, { backupSource }: Application): void {
  const closingSignal = createClosingSignal(app)

  app.get(
    '/v1/backup',
    {
      config: { access: 'operator' },
      exposeHeadRoute: false,
      schema: {
        operationId: 'createBackup',
        tags: ['Operation'],
        summary: 'Back up the whole service',
        description:
          'Every campaign, with its tokens and webhooks, as of one moment. Writes may continue meanwhile. ' +
          '`golemworks restore FILE` restores it.',
        response: {
          200: {
            description: 'Gzipped JSON Lines.',
            content: {
              [GZIP]: { schema: Type.Unsafe<Readable>(Type.String({ contentMediaType: GZIP })) },
            },
          },
        },
      },
    },
    async ({ socket }, reply) => {
      const disconnection = new AbortController()
      reply.raw.once('close', () => disconnection.abort())
      const signal = AbortSignal.any([disconnection.signal, closingSignal])
      const idleTimeoutMs = socket.timeout ?? 0
      // The client may wait minutes for the first byte.
      socket.setTimeout(0)
      try {
        await using failureCleanup = new AsyncDisposableStack()
        const file = failureCleanup.use(await openSpoolFile())
        await writeBackup(backupSource, file, signal)
        const { size } = await file.stat()
        const time = new Date().toISOString().replaceAll(/:|\.\d+/g, '')
        reply.type(GZIP).headers({
          'cache-control': 'no-store',
          'content-length': size,
          'content-disposition': `attachment; filename="golemworks-${time}${BACKUP_EXTENSION}"`,
        })
        // The stream closes the file.
        failureCleanup.move()
        // Without `end`, a client could disconnect during a last empty read, and not be logged.
        return file.createReadStream({ start: 0, end: size - 1 })
      } catch (error) {
        throw explainSpoolError(error, signal)
      } finally {
        socket.setTimeout(idleTimeoutMs)
      }
    },
  )
}
