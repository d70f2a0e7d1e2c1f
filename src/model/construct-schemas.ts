/** The schemas of a construct in responses and exports. */
import { Type, type TObject, type TProperties, type TSchema } from 'typebox'
import { pickProperties } from '../common/records.ts'
import { Id, Timestamp, Counter } from '../common/scalars.ts'
import {
  defineEnum,
  defineStrictObject,
  defineTaggedUnion,
  setSchemaTitle,
  toPascalCase,
} from '../common/schema.ts'
import { KINDS } from '../rules/catalog.ts'
import type { AnyState, Kind } from '../rules/kind.ts'
import type { ConstructView, MaskedConstructView } from './construct.ts'
import { LABELS } from './labels.ts'

export function defineKindId(description?: string): Type.TUnsafe<string> {
  return defineEnum(
    KINDS.map(({ id }) => id),
    description,
  )
}

/** Returns one of a kind's schemas, titled with its name in the OpenAPI document. */
export function getKindSchema(kind: Kind, key: keyof Kind['schemas']): TObject {
  return setSchemaTitle(toPascalCase(`${kind.id}-${key}`), kind.schemas[key])
}

/** Defines a union with one member for each kind, discriminated by `kind`. */
export function defineKindUnion<T>(
  name: string,
  getProperties: (kind: Kind) => TProperties,
): Type.TUnsafe<T> {
  const members = KINDS.map((kind): TSchema => {
    const member = defineStrictObject({ kind: Type.Literal(kind.id), ...getProperties(kind) })
    return setSchemaTitle(toPascalCase(kind.id) + name.replace('Construct', '') + 'Record', member)
  })
  return setSchemaTitle(name, defineTaggedUnion<T>('kind', members))
}

const GENERATED_FIELDS = {
  archived: Type.Boolean({ description: 'Set by the actions `archive` and `unarchive`.' }),
  id: Id,
  version: Counter,
  createdAt: Timestamp,
  updatedAt: Timestamp,
}

export function getConstructProperties(kind: Kind): TProperties {
  return {
    ...LABELS,
    design: getKindSchema(kind, 'design'),
    sheet: getKindSchema(kind, 'sheet'),
    state: getKindSchema(kind, 'state'),
    ...GENERATED_FIELDS,
  }
}

export const ConstructRecord = defineKindUnion<ConstructView>('Construct', getConstructProperties)

export const ConstructSummary = defineKindUnion('ConstructSummary', (kind) => {
  const { name, owner, hidden, masked, tags, externalId, imageUrl, location } = LABELS
  return {
    name,
    owner,
    hidden,
    masked,
    tags,
    externalId,
    imageUrl,
    location,
    state: getKindSchema(kind, 'state'),
    ...GENERATED_FIELDS,
  }
})

export const Status = defineEnum([
  ...new Set(
    KINDS.flatMap(({ schemas }): string[] => Reflect.get(schemas.state.properties.status!, 'enum')),
  ),
])

export const MaskedState = setSchemaTitle('MaskedState', defineStrictObject({ status: Status }))

export const MaskedConstruct = setSchemaTitle(
  'MaskedConstruct',
  Type.Unsafe<MaskedConstructView>(
    defineStrictObject(
      {
        kind: defineKindId(),
        ...pickProperties(LABELS, [
          'name',
          'owner',
          'notes',
          'hidden',
          'tags',
          'externalId',
          'imageUrl',
          'location',
          'metadata',
        ]),
        masked: Type.Literal(true),
        state: MaskedState,
        ...GENERATED_FIELDS,
      },
      'A masked construct, as anyone but a GM reads it. It has no `design` or `sheet`, `notes` and `externalId` are null, and `metadata` is empty.',
    ),
  ),
)

export const State = setSchemaTitle(
  'State',
  Type.Unsafe<AnyState>({ anyOf: KINDS.map((kind) => getKindSchema(kind, 'state')) }),
)
