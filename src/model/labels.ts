/** The fields of a construct that users set and the rules do not read. */
import { Type, type Static } from 'typebox'
import { createInvalidFieldError } from '../common/domain-error.ts'
import { normalizeName } from '../common/normalize.ts'
import { defineList, defineNullable, defineText, MAX_NOTE_LENGTH } from '../common/schema.ts'
import { Metadata, MetadataPatch } from './metadata.ts'

const Note = Type.String({ maxLength: MAX_NOTE_LENGTH })

const MAX_URL_LENGTH = 2000

export const LABELS = {
  name: defineText(),
  owner: defineNullable(
    defineText(),
    'The name of the player who may act on it. An owner may give it to another player.',
  ),
  notes: defineNullable(Note),
  gmNotes: Type.Optional(defineNullable(Note, 'Only a GM ever sees or sends these.')),
  hidden: Type.Boolean({ description: 'Only a GM sees a hidden construct, or hides one.' }),
  masked: Type.Boolean({
    description: 'Anyone but a GM sees only its labels and status. Only a GM masks one.',
  }),
  tags: defineList(defineText()),
  externalId: defineNullable(
    defineText(),
    'Your own id for it, which is unique in its campaign. Only a GM sets it.',
  ),
  imageUrl: defineNullable(
    Type.String({ maxLength: MAX_URL_LENGTH }),
    'An http or https URL of its picture. The service never fetches it.',
  ),
  location: defineNullable(defineText(), 'Where it is.'),
  metadata: Metadata,
}

export const LabelChanges = Type.Partial(
  Type.Object({
    ...LABELS,
    tags: defineNullable(LABELS.tags, 'Null means none.'),
    metadata: MetadataPatch,
  }),
)
export type LabelChanges = Static<typeof LabelChanges>

export const NEW_LABELS = { ...LabelChanges.properties, name: LABELS.name }
export type NewLabels = LabelChanges & { name: string }

export type Labels = Omit<Required<LabelChanges>, 'owner' | 'metadata'> & {
  tags: string[]
  metadata: Metadata
  ownerId: string | null
}

/** Trims `tags`, and keeps the first spelling of each. */
export function readTags(tags: LabelChanges['tags']): string[] {
  const spellings = new Map<string, string>()
  for (const tag of tags ?? []) spellings.getOrInsert(normalizeName(tag), tag.trim())
  return [...spellings.values()]
}

/** Returns `text` as a browser parses it, so that it has no space, quote or control character. */
export function readImageUrl(text: string | null, pointer: string): string | null {
  if (text === null) return null
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    if (url.href.length <= MAX_URL_LENGTH) return url.href
  }
  throw createInvalidFieldError(
    pointer,
    `\`imageUrl\` must be an absolute http or https URL of at most ${MAX_URL_LENGTH} encoded characters, with no user name or password.`,
  )
}
