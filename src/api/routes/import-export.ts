import { Readable } from 'node:stream'
import { Type } from 'typebox'
import type { Application } from '../../application/application.ts'
import { exportCampaign } from '../../application/import-export/export.ts'
import { formatLine } from '../../application/import-export/format.ts'
import { importCampaign } from '../../application/import-export/import.ts'
import { defineStrictObject, MAX_NAME_LENGTH } from '../../common/schema.ts'
import { CreatedCampaign } from '../../model/campaign.ts'
import { FORMAT_VERSION } from '../../model/upgrades.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { getCampaignContext } from '../authentication.ts'
import { registerCompressedRoutes } from '../compression.ts'
import { defineJsonResponse } from '../replies.ts'
import { setLocation } from '../location.ts'
import type { App } from '../server.ts'
import { spoolUpload } from '../spool.ts'
import { CHECKED_BY_HANDLER } from '../validation.ts'
import { CAMPAIGN_PATH, defineCampaignParams } from './campaign-params.ts'

const NDJSON = 'application/x-ndjson'

/** The line splitter rescans an unfinished line for each chunk, so small chunks make a long line slow. */
const READ_CHUNK_BYTES = 1024 * 1024
/** Without `format`, a generated client encodes the file as a JSON string. */
const ExportFile = Type.String({ format: 'binary' })

const EMPTY_EXPORT =
  formatLine('campaign', {
    format: FORMAT_VERSION,
    name: 'Seagate',
    externalId: null,
    playersGiveDice: false,
    houseRules: {},
    gameTime: 0,
    createdAt: '2027-01-01T00:00:00.000Z',
  }) + formatLine('end', { constructs: 0, events: 0 })

export function registerExportRoute(app: App, application: Application): void {
  registerCompressedRoutes(app, (scope) =>
    scope.get(
      `${CAMPAIGN_PATH}/export`,
      {
        config: { access: 'gm' },
        compress: { customTypes: /ndjson/ },
        exposeHeadRoute: false,
        schema: {
          operationId: 'exportCampaign',
          tags: ['Campaigns'],
          summary: 'Export a campaign',
          description:
            'Everything but tokens and webhooks, secrets included, as of one moment. Writes may continue meanwhile.',
          params: defineCampaignParams({}),
          response: {
            200: {
              description: 'JSON Lines.',
              content: { [NDJSON]: { schema: Type.Unsafe<Readable>(ExportFile) } },
            },
          },
        },
      },
      (request, reply) => {
        const context = getCampaignContext(request)
        reply
          .type(NDJSON)
          .header(
            'content-disposition',
            `attachment; filename="campaign-${context.campaign.id}.jsonl"`,
          )
        return Readable.from(exportCampaign(application, context), { objectMode: false }).on(
          'error',
          (error) => {
            request.log.error({ reqId: request.id, err: error }, 'an export was aborted')
          },
        )
      },
    ),
  )
}

/** `app` must be a scope of its own, because this replaces its body parsers. */
export function registerImportRoute(app: App, { store }: Application, limitMb: number): void {
  app.removeAllContentTypeParsers()
  app.addContentTypeParser([NDJSON, 'application/jsonl'], (_request, _upload, done) => done(null))

  app.post(
    '/v1/campaigns/import',
    {
      config: { access: 'operator' },
      schema: {
        operationId: 'importCampaign',
        tags: ['Campaigns'],
        summary: 'Import a campaign',
        description:
          'Creates a campaign from an export, atomically. Constructs keep their ids. Of the imported events, only a deletion can be undone.',
        consumes: [NDJSON],
        querystring: defineStrictObject({
          externalId: Type.Optional(
            Type.String({
              maxLength: MAX_NAME_LENGTH,
              description: "Replaces the export's own. An empty value means none.",
            }),
          ),
        }),
        body: Type.With(ExportFile, { ...CHECKED_BY_HANDLER, examples: [EMPTY_EXPORT] }),
        response: {
          201: defineJsonResponse('The campaign and its token.', CreatedCampaign),
          ...defineErrorResponses(409),
        },
      },
    },
    async (request, reply) => {
      await using file = await spoolUpload(request.raw, limitMb)
      // The client sends nothing more, and may wait minutes for the response.
      request.socket.setTimeout?.(0)
      const stream = file.createReadStream({
        start: 0,
        autoClose: false,
        highWaterMark: READ_CHUNK_BYTES,
      })
      const campaign = await importCampaign(store, stream, request.query.externalId?.trim())
      setLocation(reply.code(201), `/v1/campaigns/${campaign.id}`)
      return campaign
    },
  )
}
