/** Creates or updates the construct of one row, by the same rules as a POST or a PATCH. */
import { stringify } from 'safe-stable-stringify'
import { getOwnProperty, type JsonObject } from '../../common/merge-patch.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct } from '../../model/construct.ts'
import { NEW_LABELS, type Labels } from '../../model/labels.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { rebuildConstruct } from '../../rules/actions.ts'
import { getKind } from '../../rules/catalog.ts'
import { assertNoSideEffects } from '../../rules/confirmation.ts'
import { buildDesignAndSheet, type ConstructData, type Kind } from '../../rules/kind.ts'
import { readLabels } from '../constructs/create.ts'
import { readLabelChanges, recordEdit } from '../constructs/edit.ts'
import { linkChangedConstruct } from '../constructs/people.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { RecordChanges } from './fields.ts'
import type { RowReader } from './row-reader.ts'

const NewRecord = defineStrictObject({ ...RecordChanges.properties, name: NEW_LABELS.name })

export interface RowContext {
  unit: UnitOfWork
  actor: Actor
  reader: RowReader
  /** Undefined if the row names no valid kind, in which case only its record is checked. */
  kind: Kind | undefined
}

export interface NewConstruct {
  labels: Labels & { archived: boolean }
  data: ConstructData
}

/** The rules leave undefined properties, which a stored document lacks. */
function isSameJson(a: unknown, b: unknown): boolean {
  return stringify(a) === stringify(b)
}

/** A `public` token's export has placeholders, such as `Donor 1`, which must not replace the originals. */
function restoreRedactedValues(values: JsonObject, original: object, redacted: object): JsonObject {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      key,
      isSameJson(value, getOwnProperty(redacted, key))
        ? (getOwnProperty(original, key) ?? value)
        : value,
    ]),
  )
}

function readDesign(
  { unit, reader }: RowContext,
  kind: Kind,
  current?: Construct,
): ConstructData | undefined {
  const cellValues = reader.readValues('design', current?.design ?? {})
  const values = current
    ? restoreRedactedValues(cellValues, current.design, kind.redactor.redactDesign(current.design))
    : cellValues
  if (current && isSameJson(values, current.design)) return current
  return reader.validateValues('design', values, kind.example, (input) => {
    const design = validateInput(kind.schemas.design, input)
    const context = getRulebook(kind.system, unit.campaign).createContext()
    if (!current) {
      const built = buildDesignAndSheet(kind, design, context)
      return { ...built, state: kind.createInitialState(built.sheet) }
    }
    const rebuilt = rebuildConstruct(kind, current, design, context)
    return isSameJson(rebuilt.design, current.design) ? current : rebuilt
  })
}

/** Without `data`, whose design is invalid, only the schema is checked. */
function readState(
  { reader }: RowContext,
  kind: Kind,
  data: ConstructData | undefined,
): ConstructData | undefined {
  // An override replaces a whole object, so a column such as `shield.bonus` starts from the current one.
  const nestedPaths = reader
    .listCells('state')
    .map(({ column }) => column.field.path)
    .filter((path) => path.length > 2)
  const base = Object.fromEntries(
    nestedPaths.map(([, key = '']) => [key, getOwnProperty(data?.state, key)]),
  )
  const values = reader.readValues('state', base)
  if (Object.keys(values).length === 0) return data
  return reader.validateValues('state', values, {}, (input: JsonObject) => {
    const overrides = validateInput(kind.schemas.override, input)
    if (!data) return undefined
    const state = kind.overrideState(data.sheet, data.state, overrides)
    return isSameJson(state, data.state) ? data : { ...data, state }
  })
}

/** Returns undefined if the row has an error, which is reported. */
export function readNewConstruct(context: RowContext): NewConstruct | undefined {
  const { unit, actor, reader, kind } = context
  const values = reader.readValues('record', {})
  const labels = reader.validateValues('record', values, { name: 'Unnamed' }, (input) => {
    const { archived = false, ...record } = validateInput(NewRecord, input)
    return { ...readLabels(unit, actor, record, ''), archived }
  })
  if (labels?.masked && kind && reader.listCells('design').length === 0) {
    const detail =
      "The row has no `design`, because only a GM's export has that of a masked construct. Use a GM's export, fill in the design, or remove the row."
    reader.reportError({ pointer: '/masked', detail })
    return undefined
  }
  const data = kind && readState(context, kind, readDesign(context, kind))
  return labels && data && !reader.hasErrors ? { labels, data } : undefined
}

/** Returns undefined if the row has an error, and no `summary` if it changes nothing. */
export function updateFromRow(
  context: RowContext,
  current: Construct,
  isConfirmed: boolean,
): { construct: Construct; summary?: string } | undefined {
  const { unit, actor, reader } = context
  const kind = getKind(current)
  const labels = reader.validateValues('record', reader.readValues('record', {}), {}, (input) =>
    readLabelChanges(unit, actor, current, validateInput(RecordChanges, input)),
  )
  const redesigned = readDesign(context, kind, current)
  if (redesigned && !isConfirmed) assertNoSideEffects(kind, current, redesigned)
  const data = readState(context, kind, redesigned)
  if (!labels || !data || reader.hasErrors) return undefined

  const { design, sheet, state } = data
  const fields = {
    ...labels,
    design,
    sheet,
    state,
    ...linkChangedConstruct(unit, actor, current, data),
  }
  return recordEdit(unit, current, fields) ?? { construct: current }
}
