import { Type, type Static } from 'typebox'
import { defineStrictObject, setSchemaTitle } from '../common/schema.ts'
import { splitWords } from '../common/format.ts'

const CardField = setSchemaTitle(
  'CardField',
  defineStrictObject({
    name: Type.String(),
    value: Type.String(),
    figure: Type.Optional(Type.String({ description: 'The key of this number in `breakdown`.' })),
  }),
)
export type CardField = Static<typeof CardField>

const CardSection = setSchemaTitle(
  'CardSection',
  defineStrictObject({
    title: Type.String(),
    fields: Type.Optional(Type.Array(CardField)),
    lines: Type.Optional(Type.Array(Type.String())),
    groups: Type.Optional(
      Type.Array(defineStrictObject({ title: Type.String(), fields: Type.Array(CardField) }), {
        description: 'The contents of `lines` as fields, one group for each line. Show either.',
      }),
    ),
  }),
)
export type CardSection = Static<typeof CardSection>

export const Card = setSchemaTitle(
  'Card',
  defineStrictObject(
    {
      title: Type.String(),
      subtitle: Type.String(),
      fields: Type.Array(CardField, { description: 'The primary values, each short.' }),
      sections: Type.Array(CardSection),
    },
    'A sheet, roll or construct formatted for display. Every string is plain text.',
  ),
)
export type Card = Static<typeof Card>

type FieldValue = string | number | boolean | null

export function formatFieldValue(value: FieldValue): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  return value === null ? '—' : String(value)
}

export function buildField(name: string, value: FieldValue, breakdownPath?: string): CardField {
  return { name, value: formatFieldValue(value), figure: breakdownPath }
}

/** Builds a field for each entry of `valuesByName` that is not undefined. */
export function buildDefinedFields(
  valuesByName: Record<string, FieldValue | undefined>,
): CardField[] {
  return Object.entries(valuesByName).flatMap(([name, value]) =>
    value === undefined ? [] : [buildField(name, value)],
  )
}

export function capitalizeFirstLetter(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1)
}

/** Formats `dried-out` as `Dried out`. A name that a GM gave, such as `Half-giant`, is unchanged. */
export function formatLabel(id: string): string {
  return /^[a-z\d -]+$/.test(id) ? capitalizeFirstLetter(id.replaceAll('-', ' ')) : id
}

/** Formats `fatigueCost` as `Fatigue cost`, and keeps an abbreviation such as `FT`. */
export function formatKey(key: string): string {
  return capitalizeFirstLetter(splitWords(key))
}

/** Returns one section, or an empty array if `lines` is empty. */
export function buildLinesSections(title: string, lines: string[]): CardSection[] {
  return lines.length > 0 ? [{ title, lines }] : []
}

export function buildTraitsSection(traits: { text: string }[]): CardSection {
  return { title: 'Traits', lines: traits.map(({ text }) => text) }
}

/** Formats a figure as `11 (normally 16)`, or as `11` if it equals its full value. */
export function formatEffectiveValue(effective: string | number, full: string | number): string {
  return effective === full ? String(effective) : `${effective} (normally ${full})`
}
