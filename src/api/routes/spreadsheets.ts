import { Readable } from 'node:stream'
import type { FastifyReply } from 'fastify'
import { Type, type TSchema } from 'typebox'
import type { Application } from '../../application/application.ts'
import type { ConstructQuery } from '../../application/constructs/list.ts'
import { exportConstructs } from '../../application/spreadsheets/export.ts'
import { importTable } from '../../application/spreadsheets/import.ts'
import { DECIMAL_SEPARATORS } from '../../application/spreadsheets/numbers.ts'
import { ImportReport } from '../../application/spreadsheets/report.ts'
import {
  MAX_COLUMNS,
  MAX_FILE_MB,
  MAX_ROWS,
  readTable,
} from '../../application/spreadsheets/table.ts'
import { formatNumber } from '../../common/format.ts'
import { defineEnum, defineStrictObject } from '../../common/schema.ts'
import { defineKindId } from '../../model/construct-schemas.ts'
import { Confirm } from '../../rules/confirmation.ts'
import type { Store } from '../../store/store.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { defineJsonResponse } from '../replies.ts'
import type { App } from '../server.ts'
import { CHECKED_BY_HANDLER } from '../validation.ts'
import { defineCampaignParams } from './campaign-params.ts'
import { CONSTRUCTS_PATH } from './construct-resource.ts'

const CSV = 'text/csv'
/** A browser on Windows gives a `.csv` file Excel's media type. */
const CSV_ALIASES = ['text/tab-separated-values', 'text/plain', 'application/vnd.ms-excel']

/** Without `format`, a generated client encodes the file as a JSON string. */
const CsvFile = Type.String({ format: 'binary' })

const EXAMPLE_FILE =
  'Name,Kind,Type,Height (ft),Rank,External ID\nBirch,Binder golem,Wood,9,8,G-4\n'

const ImportQuery = defineStrictObject({
  kind: Type.Optional(defineKindId('The kind of each new construct whose row states none.')),
  dryRun: Type.Optional(Type.Boolean({ description: 'Returns the report, and saves nothing.' })),
  decimal: Type.Optional(
    defineEnum(
      DECIMAL_SEPARATORS,
      'The decimal separator, for a number such as `1,500` that has two readings.',
    ),
  ),
  confirm: Confirm,
})

export function defineExportableResponse(description: string, schema: TSchema): object {
  return { description, content: { 'application/json': { schema }, [CSV]: { schema: CsvFile } } }
}

/** Sets the headers of a download on `reply`, and returns its body. */
export async function prepareCsvExport(
  reply: FastifyReply,
  store: Store,
  query: ConstructQuery,
): Promise<Readable> {
  const { request } = reply
  const chunks = await exportConstructs(store, getCampaignContext(request), query)
  reply
    .type(`${CSV}; charset=utf-8`)
    .header('content-disposition', 'attachment; filename="constructs.csv"')
  return Readable.from(chunks, { objectMode: false }).on('error', (error) => {
    request.log.error({ reqId: request.id, err: error }, 'a CSV export was aborted')
  })
}

/** `app` must be a scope of its own, because this replaces its body parsers. */
export function registerSpreadsheetImportRoute(app: App, { executor }: Application): void {
  app.removeAllContentTypeParsers()
  app.addContentTypeParser([CSV, ...CSV_ALIASES], { parseAs: 'buffer' }, (_request, file, done) =>
    done(null, file),
  )

  app.post(
    `${CONSTRUCTS_PATH}/import`,
    {
      config: configureCommandRoute(importTable),
      bodyLimit: MAX_FILE_MB * 1024 * 1024,
      schema: {
        operationId: 'importConstructs',
        tags: ['Constructs'],
        summary: 'Import a spreadsheet',
        description:
          'Saves every row of a CSV file as one event, or none. A row whose `id` or `externalId` exists updates that construct. ' +
          `The limits are ${formatNumber(MAX_ROWS)} rows, ${MAX_COLUMNS} columns and ${MAX_FILE_MB} MB.`,
        params: defineCampaignParams({}),
        consumes: [CSV],
        querystring: ImportQuery,
        body: Type.Unsafe<Buffer | undefined>({
          ...CsvFile,
          ...CHECKED_BY_HANDLER,
          examples: [EXAMPLE_FILE],
        }),
        response: {
          200: defineJsonResponse('What was saved, or with `dryRun` what would be.', ImportReport),
          ...defineErrorResponses(409),
        },
      },
    },
    async ({ body = Buffer.alloc(0), query }, reply) =>
      executeCommand(executor, reply, importTable, {
        table: await readTable(body),
        options: query,
      }),
  )
}
