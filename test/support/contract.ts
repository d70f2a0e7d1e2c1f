import assert from 'node:assert'
import { readFileSync } from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { createParser } from 'eventsource-parser'

export const contract = JSON.parse(readFileSync('openapi/openapi.json', 'utf8'))

function resolveReference(node) {
  const [, , section, name] = node.$ref?.split('/') ?? []
  return name ? contract.components[section][name] : node
}

// Tests read each operation's parameters and responses without following references.
for (const operation of Object.values(contract.paths).flatMap(Object.values)) {
  operation.parameters &&= operation.parameters.map(resolveReference)
  for (const [status, response] of Object.entries(operation.responses))
    operation.responses[status] = resolveReference(response)
}

export const operations = Object.entries(contract.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}/?$`),
  })),
)

const ajv = new Ajv2020({ strict: false, inlineRefs: false, validateSchema: false })
addFormats(ajv).addSchema(contract, 'contract')

/** Returns the validation errors of `value` for the schema at `schemaPath`, or undefined. */
function getSchemaError(schemaPath, value) {
  const pointer = schemaPath.map((key) => encodeURIComponent(String(key).replaceAll('/', '~1')))
  const validate = ajv.getSchema(`contract#/${pointer.join('/')}`)
  return validate(value) ? undefined : ajv.errorsText(validate.errors)
}

function parseMessages(text) {
  const messages = []
  createParser({ onEvent: ({ data }) => messages.push(JSON.parse(data)) }).feed(text)
  return messages
}

/** Throws unless the OpenAPI document describes the response's status, content type and body. */
export function assertMatchesContract(method, url, { status, headers, body }) {
  const [path] = url.split('?')
  const pathOperations = operations.filter(({ pattern }) => pattern.test(path))
  const operation = pathOperations
    .filter((candidate) => candidate.method === method)
    .toSorted((a, b) => a.path.split('{').length - b.path.split('{').length)[0]
  if (!operation) return

  const label = `${method} ${operation.path} returned ${status}`
  const response = operation.responses[status]
  assert(response, `${label}, which is not documented: ${JSON.stringify(body)}`)
  assert(response.content || body === '', `${label} with an undocumented body`)
  if (!response.content) return
  const type = headers['content-type'].replace(/; *(charset|version)=[^;]*/g, '')
  assert(response.content[type], `${label} as ${type}, which is not documented`)
  const schemaPath = [
    'paths',
    operation.path,
    method.toLowerCase(),
    'responses',
    status,
    'content',
    type,
  ]
  const values = type === 'text/event-stream' ? parseMessages(body) : [body]
  const schemaError = values
    .map((value) => getSchemaError([...schemaPath, 'schema'], value))
    .find(Boolean)
  assert(
    !schemaError,
    `${label} with a body that violates its schema: ${schemaError}\n${JSON.stringify(body).slice(0, 3000)}`,
  )
}
