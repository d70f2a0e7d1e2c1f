/** Writes what the typed client must know of each operation at run time, from the OpenAPI document. */
import { readFileSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path/posix'

interface Body {
  content?: Record<string, unknown>
}

interface Parameter {
  name?: string
  $ref?: string
}

interface Operation {
  parameters?: Parameter[]
  requestBody?: Body
  responses: Record<string, Body | undefined>
}

interface OpenApiDocument {
  paths: Record<string, Record<string, Operation>>
  components: { parameters: Record<string, Parameter> }
}

/** Returns undefined if `body` is JSON by default, or absent. */
function getNonJsonMediaType(body: Body | undefined): string | undefined {
  const [mediaType] = Object.keys(body?.content ?? {})
  return mediaType === 'application/json' ? undefined : mediaType
}

/** A viewer cannot write, so a POST that accepts a viewer's `access_token` is a read. */
function getRepetition(method: string, parameterNames: unknown[]): string | undefined {
  if (method === 'get') return undefined
  if (parameterNames.includes('Idempotency-Key')) return 'idempotency-key'
  return parameterNames.includes('access_token') ? 'safe' : undefined
}

export function buildClientOperations(): void {
  const { paths, components }: OpenApiDocument = JSON.parse(
    readFileSync('openapi/openapi.json', 'utf8'),
  )
  const getParameterName = ({ name, $ref = '' }: Parameter): string | undefined =>
    name ?? components.parameters[basename($ref)]?.name
  const entries = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const response = responses[200] ?? responses[201]
      const parameterNames = parameters.map(getParameterName)
      const traits = {
        repetition: getRepetition(method, parameterNames),
        acceptsCampaign: parameterNames.includes('campaign') || undefined,
        requestType: getNonJsonMediaType(requestBody),
        responseType: getNonJsonMediaType(response),
        isRenderable: response?.content?.['text/markdown'] ? true : undefined,
      }
      const hasNoTraits = Object.values(traits).every((value) => value === undefined)
      return hasNoTraits ? [] : [[`${method.toUpperCase()} ${path}`, traits]]
    }),
  )
  const type = `Record<string, { repetition?: 'safe' | 'idempotency-key'; acceptsCampaign?: true; requestType?: string; responseType?: string; isRenderable?: true }>`
  writeFileSync(
    'src/client/generated/operations.ts',
    `export const OPERATIONS: ${type} = ${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`,
  )
}
