/** The service's OpenAPI document. Only the forms that are generated from a schema load it. */
import type { ComponentChildren, JSX } from 'preact'
import type { JsonObject } from '../json.ts'
import { Alert } from '../ui/alert.tsx'
import { throwConnectionError } from './client.ts'
import { useQuery } from './use-query.ts'

export interface Schema {
  $ref?: string
  title?: string
  type?: string | string[]
  description?: string
  default?: unknown
  enum?: (string | number)[]
  anyOf?: Schema[]
  properties?: Record<string, Schema>
  required?: string[]
  additionalProperties?: Schema | boolean
  items?: Schema
  minimum?: number
  maximum?: number
  maxLength?: number
  pattern?: string
  format?: string
  'x-gm-decides'?: boolean
  discriminator?: { mapping: Record<string, string> }
}

interface Operation {
  requestBody: {
    content: {
      'application/json': { schema: Schema; examples: { example: { value: JsonObject } } }
    }
  }
}

interface OpenApiDocument {
  paths: Record<string, { post: Operation }>
  components: { schemas: Record<string, Schema> }
}

let openApi: OpenApiDocument | undefined

async function loadOpenApi(): Promise<void> {
  openApi ??= await fetch('openapi.json')
    .then((response) => (response.ok ? response.json() : throwConnectionError()))
    .catch(throwConnectionError)
}

/** Renders its children once the document has loaded. This module's other functions need it. */
export function WithOpenApi({ children }: { children: ComponentChildren }): JSX.Element {
  const { error } = useQuery(loadOpenApi, [])
  if (openApi) return <>{children}</>
  return error ? <Alert error={error} /> : <p class="hint">Loading…</p>
}

/** `name` is a component's name or its `$ref`. */
export function getSchema(name: string): Schema {
  return openApi!.components.schemas[name.split('/').at(-1)!]!
}

/** The component of a kind or a system: `clay-pot` and `Action` give `ClayPotAction`. */
export function getSchemaById(id: string, suffix: string): Schema {
  return getSchema(
    id.replaceAll(/(?:^|-)(\w)/g, (_match, letter: string) => letter.toUpperCase()) + suffix,
  )
}

/** One group of fields for alternative objects. The API rejects a combination that none allows. */
function mergeObjectSchemas(alternatives: Schema[]): Schema {
  const entries = alternatives.flatMap(({ properties = {} }) => Object.entries(properties))
  return { type: 'object', properties: Object.fromEntries(entries) }
}

/** Follows any reference, removes a `null` alternative, and merges alternative objects. */
export function resolveSchema({ $ref, ...schema }: Schema): Schema {
  if ($ref) return resolveSchema({ ...getSchema($ref), ...schema })
  const { anyOf, ...shared } = schema
  const alternatives = anyOf?.filter(({ type }) => type !== 'null').map(resolveSchema) ?? []
  const [first, ...others] = alternatives
  if (!first) return schema
  if (others.length === 0) return { ...first, ...shared }
  return alternatives.every(({ properties }) => properties)
    ? { ...mergeObjectSchemas(alternatives), ...shared }
    : { ...shared, anyOf: alternatives }
}

export function listTypes(schema: Schema): string[] {
  return schema.anyOf?.flatMap(listTypes) ?? [schema.type ?? []].flat()
}

/** The body of `POST path`. */
export function getRequestBody(path: string): { schema: Schema; example: JsonObject } {
  const { schema, examples } = openApi!.paths[path]!.post.requestBody.content['application/json']
  return { schema: resolveSchema(schema), example: examples.example.value }
}

export function omitProperties(schema: Schema, names: string[]): Schema {
  const entries = Object.entries(schema.properties ?? {}).filter(([name]) => !names.includes(name))
  return { ...schema, properties: Object.fromEntries(entries) }
}
