import { isDeepStrictEqual } from 'node:util'
import { fastifySwagger } from '@fastify/swagger'
import type { FastifyInstance } from 'fastify'
import { isObject, type JsonObject, getNestedProperty } from '../common/merge-patch.ts'
import { VERSION } from '../package.ts'
import { OPTIONAL_KEYWORD } from './body.ts'
import { registerApiDocsRoutes } from './routes/api-docs.ts'
import { extractSharedComponents, type Paths } from './shared-components.ts'

const DESCRIPTION = `Statistics, rituals and saved constructs for DragonQuest, Realm of Strife and
Kismet's D&D 3.5 method.

Rules, statistics and rolls need no token. For other routes, authorize with the operator's token,
create a campaign, and use the GM token in the response. Every error is \`application/problem+json\`.`

const TAGS = {
  Rules: "Each system's tables, rulings and credits.",
  Statistics: 'Sheets computed from designs, and plans.',
  Rolls: 'Rituals, spells and animations, with their exact odds.',
  Campaigns: 'Campaigns, their house rules, and their backups.',
  Tokens: 'Access tokens for a campaign, and their roles.',
  Players: 'The people who own constructs and share secrets.',
  Constructs: 'Saved constructs, their actions, and the game clock.',
  Crafters: 'The people who make constructs, their projects, and the schedule.',
  History: 'Listing, streaming and undoing events.',
  Webhooks: 'Event delivery to your server or to Discord.',
  Operation: 'Health and metrics.',
}

const SCHEMA_REF_PREFIX = '#/components/schemas/'

interface UnionMember {
  title: string
  properties?: Record<string, { const?: string; enum?: string[] }>
  /** A base schema, and then the member's own properties. */
  allOf?: Pick<UnionMember, 'properties'>[]
}

/** Adds `discriminator.mapping`, which code generators need but Ajv rejects in route schemas. */
function addDiscriminatorMapping(schema: JsonObject): JsonObject {
  if (!isObject(schema.discriminator)) return schema
  const propertyName = String(schema.discriminator.propertyName)
  const mapping = (schema.oneOf as UnionMember[]).map(({ title, properties, allOf }) => {
    const tag = (properties ?? allOf?.at(-1)?.properties)?.[propertyName]
    return [tag?.const ?? tag?.enum?.[0], SCHEMA_REF_PREFIX + title]
  })
  return { ...schema, discriminator: { propertyName, mapping: Object.fromEntries(mapping) } }
}

/** @fastify/swagger marks every request body as required. */
function correctRequiredFlag(node: JsonObject): JsonObject {
  const path = ['content', 'application/json', 'schema', OPTIONAL_KEYWORD]
  return getNestedProperty(node, path) ? { ...node, required: false } : node
}

/** Moves each schema that has a title to `components`, and replaces it with a `$ref`. */
function hoistSchemas(node: unknown, components: Map<string, unknown>): unknown {
  if (Array.isArray(node)) return node.map((item) => hoistSchemas(item, components))
  if (!isObject(node)) return node
  const entries = Object.entries(correctRequiredFlag(addDiscriminatorMapping(node))).map(
    ([key, value]) => [
      key,
      key === 'example' || key === 'examples' ? value : hoistSchemas(value, components),
    ],
  )
  const hoisted = Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  // OpenAPI 3.1 allows sibling keywords next to `$ref`, so a single-item `allOf` is unwrapped.
  const { allOf, ...siblingKeywords } = hoisted
  if (allOf?.length === 1) return { ...allOf[0], ...siblingKeywords }
  if (typeof node.title !== 'string') return hoisted
  if (!isDeepStrictEqual(components.getOrInsert(node.title, hoisted), hoisted)) {
    throw new Error(`Two different schemas have the title ${node.title}`)
  }
  return { $ref: SCHEMA_REF_PREFIX + node.title }
}

function extractComponents<Document extends { paths?: unknown; components?: object }>(
  document: Document,
): Document {
  const components = new Map<string, unknown>()
  const paths = hoistSchemas(document.paths, components) as Paths
  const sharedComponents = extractSharedComponents(paths)
  const schemas = Object.fromEntries([...components].toSorted(([a], [b]) => (a < b ? -1 : 1)))
  return {
    ...document,
    paths,
    components: { ...document.components, schemas, ...sharedComponents },
  }
}

export async function serveOpenApi(app: FastifyInstance): Promise<void> {
  await app.register(fastifySwagger, {
    convertConstToEnum: false,
    stripBasePath: false,
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Golemworks',
        version: VERSION,
        description: DESCRIPTION,
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: '.' }],
      tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
      components: {
        securitySchemes: {
          token: {
            type: 'http',
            scheme: 'bearer',
            description: "A campaign's token, or the operator's.",
          },
        },
      },
    },
    // @fastify/swagger fails on a keyword whose value is undefined; the JSON round trip drops it.
    transform: ({ schema, url }) => ({ schema: schema && JSON.parse(JSON.stringify(schema)), url }),
    transformObject: (document) =>
      'openapiObject' in document ? extractComponents(document.openapiObject) : {},
  })
  await registerApiDocsRoutes(app)
}
