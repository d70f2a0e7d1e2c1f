import { Type, type TSchema } from 'typebox'
import type {
  ConstructDraft,
  SavedConstruct as SavedConstructView,
} from '../../application/constructs/create.ts'
import { findName } from '../../common/names.ts'
import { normalizeName } from '../../common/normalize.ts'
import { defineCursor, definePage, Limit } from '../../common/paging.ts'
import {
  defineEnum,
  defineInteger,
  defineList,
  defineStrictObject,
  defineText,
  describeSchema,
  MAX_LIST_ITEMS,
  MAX_NAME_LENGTH,
  setSchemaTitle,
  defineOpenObject,
} from '../../common/schema.ts'
import { SORTS } from '../../model/construct-order.ts'
import {
  ConstructRecord,
  ConstructSummary,
  defineKindUnion,
  getConstructProperties,
  getKindSchema,
  MaskedConstruct,
  Status,
  defineKindId,
} from '../../model/construct-schemas.ts'
import type { ConstructView } from '../../model/construct.ts'
import { CrafterReference } from '../../model/crafter.ts'
import { LabelChanges, NEW_LABELS } from '../../model/labels.ts'
import { Breakdown } from '../../rules/calculation-trace.ts'
import { KINDS } from '../../rules/catalog.ts'
import { Confirm } from '../../rules/confirmation.ts'

export const Ignored = Type.Optional(
  Type.Unknown({ description: 'Ignored, so that a fetched record can be posted as a copy.' }),
)

export const Draft = defineKindUnion<ConstructDraft>('ConstructDraft', (kind) => ({
  ...NEW_LABELS,
  design: getKindSchema(kind, 'design'),
  state: Type.Optional(
    describeSchema(
      getKindSchema(kind, 'override'),
      'GM only: for a construct that is already in play.',
    ),
  ),
  crafter: CrafterReference,
  count: Type.Optional(
    defineInteger(
      1,
      MAX_LIST_ITEMS,
      'GM only. Saves this many copies, numbered after any that exist: "Sentry 1" to "Sentry 6".',
    ),
  ),
  sheet: Type.Optional(
    Type.Unknown({
      description:
        "The sheet of a fetched record. A GM's is kept until `recompute`, and a player's is ignored.",
    }),
  ),
  id: Ignored,
  archived: Ignored,
  version: Ignored,
  createdAt: Ignored,
  updatedAt: Ignored,
  effectiveSheet: Ignored,
  breakdown: Ignored,
  ruleDifferences: Ignored,
}))

const RuleDifference = setSchemaTitle(
  'RuleDifference',
  defineStrictObject({
    path: Type.String({
      description: 'Such as `sheet.stats.NA`, or `design.material` if the rules reject that.',
    }),
    description: Type.String({
      description:
        "From the saved value to this campaign's, such as `7 to 8`, or why it is rejected.",
    }),
  }),
)

export const SavedConstruct = defineKindUnion<SavedConstructView>('SavedConstruct', (kind) => ({
  ...getConstructProperties(kind),
  ruleDifferences: Type.Optional(
    Type.Array(RuleDifference, {
      description:
        "Present if the posted `sheet` was kept: where this campaign's rules differ from it.",
    }),
  ),
  items: Type.Optional(
    Type.Array(ConstructRecord, {
      description: 'With `count`: every copy, in order. The other fields are those of the first.',
    }),
  ),
}))

export const DraftBatch = setSchemaTitle(
  'ConstructBatch',
  defineStrictObject({ items: Type.Array(Draft, { minItems: 1, maxItems: MAX_LIST_ITEMS }) }),
)

export const EXAMPLE_DRAFTS = KINDS.map(({ id, example }) => ({
  kind: id,
  name: 'Rusty',
  design: example,
}))

export const ConstructChanges = setSchemaTitle(
  'ConstructChanges',
  defineStrictObject({
    ...LabelChanges.properties,
    design: Type.Optional(
      defineOpenObject<object>(
        'GM only. A JSON Merge Patch over the design: null removes a field. ' +
          'The sheet is recomputed, and the construct keeps the damage that it has taken.',
      ),
    ),
    confirm: Confirm,
  }),
)

export const ExplainedConstruct = defineKindUnion<ConstructView>('ExplainedConstruct', (kind) => ({
  ...getConstructProperties(kind),
  effectiveSheet: Type.Optional(
    describeSchema(
      getKindSchema(kind, 'sheet'),
      'With `explain=true`: the figures that apply now. The paths in `breakdown` are relative to it.',
    ),
  ),
  breakdown: Type.Optional(Breakdown),
}))

function defineFilter(
  value: TSchema,
  description: string,
): Type.TOptional<Type.TUnsafe<string | string[]>> {
  return Type.Optional(
    Type.Unsafe<string | string[]>({ anyOf: [value, defineList(value)], description }),
  )
}

const SEPARATE_HINT = 'Repeat it, or separate values with commas, to match any of several.'
const REPEAT_HINT = 'Repeat it to match any of several.'

export const ConstructQuery = defineStrictObject({
  kind: defineFilter(defineKindId(), SEPARATE_HINT),
  status: defineFilter(Status, SEPARATE_HINT),
  type: defineFilter(
    defineText(),
    `A golem's type, such as \`iron\` or \`flesh\`. ${SEPARATE_HINT}`,
  ),
  material: defineFilter(
    defineText(),
    `What it is made of, which includes a golem's type. ${SEPARATE_HINT}`,
  ),
  owner: defineFilter(defineText(), REPEAT_HINT),
  tag: defineFilter(defineText(), REPEAT_HINT),
  location: defineFilter(defineText(), REPEAT_HINT),
  externalId: defineFilter(defineText(), REPEAT_HINT),
  q: Type.Optional(
    Type.String({ maxLength: MAX_NAME_LENGTH, description: 'Part of a name, in any case.' }),
  ),
  archived: Type.Optional(
    Type.Boolean({ description: 'Lists the archived constructs, and not the others.' }),
  ),
  sort: Type.Optional(
    defineEnum(
      SORTS,
      'The default is `createdAt`, and `-` reverses. Names ignore case and accents, and compare numbers by value.',
    ),
  ),
  view: Type.Optional(
    defineEnum(['full', 'summary'], '`summary` omits the design, sheet, notes and metadata.'),
  ),
  includeTotal: Type.Optional(Type.Boolean({ description: 'Adds `total` to the page.' })),
  format: Type.Optional(
    defineEnum(
      ['json', 'csv'],
      '`csv` gives every match as a file that imports again, and ignores `view` and paging.',
    ),
  ),
  limit: Limit,
  cursor: defineCursor(String.raw`^[\w.-]+$`),
})

/** Prepares a query for validation, whose matching of an enum's spellings ignores commas and a minus sign. */
export function normalizeListQuery(query: Record<string, unknown>): void {
  for (const name of ['kind', 'status']) {
    const values = [query[name]]
      .flat()
      .flatMap((text) => (typeof text === 'string' ? text.split(',') : []))
    if (values.length > 1) query[name] = values
  }
  const sort = typeof query.sort === 'string' ? normalizeName(query.sort) : ''
  if (sort.startsWith('-'))
    query.sort = `-${
      findName(
        sort,
        SORTS.filter((name) => !name.startsWith('-')),
      ) ?? sort
    }`
}

export const ConstructPage = definePage(
  'ConstructPage',
  Type.Union([ConstructRecord, ConstructSummary, MaskedConstruct]),
  {
    lastSeq: Type.Integer({ description: 'The page is exact as of this event. Stream from here.' }),
    total: Type.Optional(
      Type.Integer({ description: 'With `includeTotal`: the number of matches on all pages.' }),
    ),
  },
)
