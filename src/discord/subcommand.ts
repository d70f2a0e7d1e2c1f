/** A subcommand declares where each of its options goes in a request's body. The API validates them. */
import { applyMergePatch, type JsonObject } from '../common/merge-patch.ts'
import type { Caller } from './caller.ts'
import type { Reply } from './messages.ts'

/** The options that the user gave, by name. Every value from a modal is a string. */
export type Values = Record<string, string | number | boolean>

export interface Suggestion {
  name: string
  value: string | number
}

export interface Option {
  name: string
  description: string
  /** The default is `string`. */
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'role' | 'channel'
  isRequired?: boolean
  /** A JSON Pointer into the body. Without it, the subcommand reads the value itself. */
  pointer?: string
  choices?: string[]
  /** `text` is what the user has typed so far. The user may still submit any other text. */
  listSuggestions?: (caller: Caller, text: string, values: Values) => Promise<Suggestion[]>
  parseText?: (text: string, caller: Caller) => unknown
}

export interface Input {
  /** `never` is accepted as the body of any operation. */
  body: never
  values: Values
}

export interface Subcommand {
  /** As the user types it, such as `golem project golem`. */
  path: string
  description: string
  options: Option[]
  /** Entered in a modal, because a command's options can be read by others. */
  secretOptions?: Option[]
  /** The fields of the body that no option sets. */
  fixedFields?: JsonObject
  run: (caller: Caller, input: Input) => Promise<Reply>
}

export function listOptions({ options, secretOptions = [] }: Subcommand): Option[] {
  return [...options, ...secretOptions]
}

/** Moves `options` under the field at `prefix`. */
export function prefixPointers(prefix: string, options: Option[]): Option[] {
  return options.map((option) => ({ ...option, pointer: prefix + option.pointer }))
}

function parseValue({ type, parseText }: Option, value: Values[string], caller: Caller): unknown {
  if (typeof value !== 'string') return value
  if (parseText) return parseText(value, caller)
  const isNumber = (type === 'integer' || type === 'number') && Number.isFinite(Number(value))
  return isNumber ? Number(value) : value
}

export async function buildInput(
  subcommand: Subcommand,
  values: Values,
  caller: Caller,
  isConfirmed: boolean,
): Promise<Input> {
  let body: unknown = { ...subcommand.fixedFields, ...(isConfirmed && { confirm: true }) }
  for (const option of subcommand.options) {
    const value = values[option.name]
    if (!option.pointer || value === undefined) continue
    const keys = option.pointer.split('/').slice(1)
    const parsedValue = await parseValue(option, value, caller)
    body = applyMergePatch(
      body,
      keys.reduceRight((inner, key) => ({ [key]: inner }), parsedValue),
    )
  }
  return { body: body as never, values }
}
