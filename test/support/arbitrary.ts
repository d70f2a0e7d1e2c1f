/** Values for the schemas of the OpenAPI document, as fast-check arbitraries. */
import * as fc from 'fast-check'
import { contract } from './contract.ts'

/** Valid names by field, so that generated requests pass name lookup. */
const KNOWN_TEXT = {
  type: ['iron', 'Clay', 'wood'],
  height: [`5'6"`, '6'],
  size: ['large', 'Tiny', 'medium'],
  material: ['stone', 'animal bone'],
  secondMaterial: ['silver'],
  name: ['Dagger', 'Mira', 'constructor'],
  edition: ['2014'],
  cursor: ['1', '00000000-0000-0000-0000-000000000000'],
}
export const EDGE_CASE_TEXT = [
  '__proto__',
  'toString',
  ' ',
  'a\0',
  '\ud800',
  '🗿',
  '<b>',
  "'",
  '1/2',
  '3 weeks',
  'ﷺ'.repeat(200),
  // Each of these grows when it is normalized or lowercased.
  '\u{2F800}'.repeat(100) + '\u0958'.repeat(100),
  '\u{1D160}'.repeat(200),
  'İ'.repeat(101),
  Array.from({ length: 200 }, (_, index) =>
    String.fromCharCode(0x3300 + ((index * index) % 83)),
  ).join(''),
  '\u200b',
]

function generateText(schema, key) {
  const edgeCases = fc.oneof(
    fc.constantFrom(...EDGE_CASE_TEXT),
    fc.string({ unit: 'grapheme' }),
    fc.constant('x'.repeat(schema.maxLength ?? 9)),
  )
  const typicalValues = fc.constantFrom(...(KNOWN_TEXT[key] ?? ['follow', 'Mira']))
  return fc.oneof({ arbitrary: typicalValues, weight: 8 }, edgeCases)
}

function generateNumbers({ type, minimum: min = -9, maximum: max = 9 }) {
  const smallIntegers = fc.integer({ min: Math.ceil(min), max: Math.min(max, Math.ceil(min) + 10) })
  const fullRange =
    type === 'integer' ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true })
  return fc.oneof({ arbitrary: smallIntegers, weight: 4 }, fullRange, fc.constantFrom(min, max))
}

function generateObjects({ properties, required = [], additionalProperties }) {
  if (!properties) {
    const values =
      additionalProperties === true ? fc.jsonValue() : generateValues(additionalProperties)
    return fc.dictionary(
      fc.constantFrom('iron', 'rank', 'materials', 'sizes', 'constructor'),
      values,
      { maxKeys: 2 },
    )
  }
  const fields = Object.entries(properties).map(([key, schema]) => {
    const values = generateValues(schema, key)
    return [
      key,
      required.includes(key)
        ? values
        : fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, values),
    ]
  })
  return fc.record(Object.fromEntries(fields))
}

export function generateValues(schema, key?) {
  if (schema.$ref)
    return generateValues(contract.components.schemas[schema.$ref.split('/').at(-1)], key)
  const members =
    schema.anyOf ??
    schema.oneOf ??
    (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })))
  if (members) return fc.oneof(...members.map((member) => generateValues(member, key)))
  if ('const' in schema) return fc.constant(schema.const)
  if (schema.enum) return fc.constantFrom(...schema.enum)
  switch (schema.type) {
    case 'object':
      return generateObjects(schema)
    case 'array':
      return fc.array(generateValues(schema.items, key), {
        minLength: schema.minItems ?? 0,
        maxLength: 3,
      })
    case 'string':
      return generateText(schema, key)
    case 'integer':
    case 'number':
      return generateNumbers(schema)
    case 'boolean':
      return fc.boolean()
    default:
      return fc.constant(null)
  }
}

const INVALID_VALUES = [
  undefined,
  null,
  -1,
  0.5,
  1e308,
  2 ** 31,
  '',
  [],
  {},
  true,
  [[]],
  'x'.repeat(20_001),
  Array(101).fill(1),
]

function replaceAtPath(value, keyIndexes, replacement) {
  const keys = typeof value === 'object' && value ? Object.keys(value) : []
  if (keyIndexes.length === 0 || keys.length === 0) return replacement
  const key = keys[keyIndexes[0] % keys.length]
  return Object.assign(structuredClone(value), {
    [key]: replaceAtPath(value[key], keyIndexes.slice(1), replacement),
  })
}

/** Generates one of `values` with an invalid value substituted at a random path. */
export function corruptValues(values) {
  const keyIndexes = fc.array(fc.nat(), { maxLength: 4 })
  return fc
    .tuple(values, keyIndexes, fc.constantFrom(...INVALID_VALUES, ...EDGE_CASE_TEXT))
    .map((parts) => replaceAtPath(...parts))
}
