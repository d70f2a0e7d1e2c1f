import { pipeline, type Readable } from 'node:stream'
import { crc32 } from 'node:zlib'
import split from 'split2'
import { Type } from 'typebox'
import { DomainError } from '../../common/domain-error.ts'
import type { JsonObject } from '../../common/merge-patch.ts'
import { defineEnum, defineStrictObject } from '../../common/schema.ts'
import { validateStoredDocument } from '../../common/validation.ts'
import type { LineType } from './format.ts'

/** Only the house rules of format 1, which had no limit, make a line of more than a few MB. */
const MAX_LINE_MB = 24

type Envelope<Name> = Type.TUnsafe<{ type: Name; data: JsonObject; crc?: number }>

/** The schema of every line of a file. */
export function defineEnvelope<Name extends string>(lineTypes: readonly Name[]): Envelope<Name> {
  const data = Type.Unsafe<JsonObject>({ type: 'object' })
  return Type.Unsafe(
    defineStrictObject({ type: defineEnum(lineTypes), data, crc: Type.Optional(Type.Integer()) }),
  )
}

export interface Line<Name extends string = LineType> {
  lineNumber: number
  length: number
  type: Name
  /** Not yet upgraded or validated. */
  data: JsonObject
}

export function assertValid(condition: unknown, detail: string): asserts condition {
  if (!condition) throw new DomainError('invalid-import', detail)
}

export function createLineError(lineNumber: number, detail: string): DomainError {
  return new DomainError('invalid-import', `Line ${lineNumber}: ${detail}`)
}

/** Adds `lineNumber` to a DomainError from `callback`. */
export function attributeErrorsToLine<T>(lineNumber: number, callback: () => T): T {
  try {
    return callback()
  } catch (error) {
    throw error instanceof DomainError ? createLineError(lineNumber, error.message) : error
  }
}

function parseLine<Name extends string>(
  envelope: Envelope<Name>,
  lineNumber: number,
  text: string,
): Line<Name> {
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch {
    throw createLineError(
      lineNumber,
      'The line is not valid JSON. The file may be truncated or corrupt.',
    )
  }
  const { type, data, crc } = attributeErrorsToLine(lineNumber, () =>
    validateStoredDocument(envelope, json),
  )
  if (crc !== undefined && crc !== crc32(JSON.stringify(data))) {
    throw createLineError(
      lineNumber,
      '`data` does not match `crc`, so the file is corrupt. Use another copy. If you edited the line on purpose, remove `crc`.',
    )
  }
  return { lineNumber, length: text.length, type, data }
}

interface ReadOptions {
  maxLineMb?: number
  /** Receives the text of line 1 before it is parsed, to reject a file of another type. */
  assertFirstLine?: (text: string) => void
}

/** Yields the lines of `file` that are not blank. */
export async function* readLines<Name extends string>(
  file: Readable,
  envelope: Envelope<Name>,
  { maxLineMb = MAX_LINE_MB, assertFirstLine }: ReadOptions = {},
): AsyncGenerator<Line<Name>> {
  let lineNumber = 0
  try {
    // An error in either stream is thrown by the loop.
    const lines: AsyncIterable<string> = pipeline(
      file,
      split('\n', { maxLength: maxLineMb * 1024 * 1024 }),
      () => {},
    )
    for await (const line of lines) {
      lineNumber++
      // `trim` also removes a carriage return and a byte order mark.
      const text = line.trim()
      if (lineNumber === 1) assertFirstLine?.(text)
      if (text) yield parseLine(envelope, lineNumber, text)
    }
  } catch (error) {
    const isTooLong = error instanceof Error && error.message === 'maximum buffer reached'
    throw isTooLong
      ? createLineError(lineNumber + 1, `A line must not exceed ${maxLineMb} MB.`)
      : error
  }
}
