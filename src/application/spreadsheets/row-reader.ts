/** Reads the cells of one row as the parts of a construct, and reports each error at its cell. */
import { appendPointer, DomainError, type FieldError } from '../../common/domain-error.ts'
import { getOwnProperty, isObject, type JsonObject } from '../../common/merge-patch.ts'
import type { Kind } from '../../rules/kind.ts'
import type { CellErrors } from './cell-errors.ts'
import { abbreviateCell, isEmptyCell, parseCell } from './cells.ts'
import type { Column } from './columns.ts'
import type { Field } from './fields.ts'
import type { NumberFormat } from './numbers.ts'
import type { Row } from './table.ts'

type Section = 'record' | 'design' | 'state'

/** The errors that a cell has whatever the other cells hold. */
const INDEPENDENT_ERROR_CODE = /^(?:invalid-input|unknown-name|unreadable-.*)$/

/** The fields that select a row's construct, and are never changed. */
const SELECTOR_FIELDS = new Set(['id', 'kind'])

function getPointer({ path }: Field): string {
  return path.reduce(appendPointer, '')
}

function getSection({ use }: Field): Field['use'] {
  return use === 'metadata' ? 'record' : use
}

/** Returns a copy of `target` with `value` at `path`. An undefined `value` removes the property. */
function setPath(target: unknown, [key = '', ...rest]: string[], value: unknown): JsonObject {
  const child = rest.length > 0 ? setPath(getOwnProperty(target, key), rest, value) : value
  const copy = { ...(isObject(target) && target), [key]: child }
  const isEmptied = value === undefined && Object.keys(child ?? {}).length === 0
  if (isEmptied) delete copy[key]
  return copy
}

export class RowReader {
  readonly row: Row
  hasErrors = false
  private readonly columns: Column[]
  private readonly format: NumberFormat
  private readonly errors: CellErrors
  /** Each is `section/key`, for a top-level field with a cell that could not be parsed. */
  private readonly unparsedFields = new Set<string>()

  constructor(row: Row, columns: Column[], format: NumberFormat, errors: CellErrors) {
    this.row = row
    this.columns = columns
    this.format = format
    this.errors = errors
  }

  /** Returns the cells that are not empty, and whose field has that `use`. */
  listCells(use: Field['use']): { column: Column; cell: string }[] {
    const cells = []
    for (const column of this.columns) {
      const cell = this.row.cells[column.index]
      if (cell && getSection(column.field) === use && !isEmptyCell(cell, column.field))
        cells.push({ column, cell })
    }
    return cells
  }

  /** Returns `base` with the cells of `section` set in it. A whole object is set before its properties. */
  readValues(section: Section, base: object): JsonObject {
    const cells = this.listCells(section)
      .filter(({ column }) => !column.error && !SELECTOR_FIELDS.has(column.field.name))
      .toSorted((a, b) => a.column.field.path.length - b.column.field.path.length)
    let values: JsonObject = { ...base }
    for (const { column, cell } of cells) {
      const { path, types } = column.field
      const relativePath = section === 'record' ? path : path.slice(1)
      try {
        const value = parseCell(cell, column, this.format)
        const isRemoved = value === null && section === 'design' && !types.has('null')
        values = setPath(values, relativePath, isRemoved ? undefined : value)
      } catch (error) {
        if (!(error instanceof DomainError)) throw error
        this.reportError({ pointer: getPointer(column.field), detail: error.message })
        this.unparsedFields.add(`${section}/${relativePath[0]}`)
      }
    }
    return values
  }

  /**
   * Returns the result of `read`, or undefined if a cell of `section` is invalid. The rules stop at
   * their first error, so `read` is repeated with each invalid field replaced from `substitutes`.
   */
  validateValues<Result>(
    section: Section,
    values: JsonObject,
    substitutes: object,
    read: (values: JsonObject) => Result,
  ): Result | undefined {
    const prefix = section === 'record' ? '' : `/${section}`
    const replacedKeys = new Set<string>()
    let remaining = values
    let hasReplacedName = false
    const replaceField = (key: string): void => {
      const substitute = getOwnProperty(substitutes, key)
      replacedKeys.add(key)
      remaining = setPath(remaining, [key], substitute)
      hasReplacedName ||= typeof substitute === 'string'
    }
    for (const field of this.unparsedFields) {
      const [unparsedSection, key = ''] = field.split('/')
      if (unparsedSection === section && !(key in values)) replaceField(key)
    }

    for (;;) {
      try {
        const result = read(remaining)
        return replacedKeys.size === 0 ? result : undefined
      } catch (error) {
        if (!(error instanceof DomainError)) throw error
        const mayBeConsequence =
          !INDEPENDENT_ERROR_CODE.test(error.code) &&
          (hasReplacedName || (replacedKeys.size > 0 && error.code === 'contradictory-state'))
        const errors = (error.errors ?? [{ pointer: '', detail: error.message }])
          .map((fieldError) => ({ ...fieldError, key: fieldError.pointer.split('/')[1] ?? '' }))
          .filter(({ key }) => !replacedKeys.has(key))
        if (errors.length === 0) return undefined
        for (const { pointer, detail, key } of errors) {
          if (!mayBeConsequence) this.reportError({ pointer: prefix + pointer, detail })
          replaceField(key)
        }
      }
    }
  }

  /** Reports the cells that have no header, or whose header is a field of another kind. */
  checkUnmappedCells(headerCount: number, kind: Kind | undefined): void {
    const { cells, number: row } = this.row
    for (const { column } of this.listCells('ignored')) {
      if (!/^(?:design|state)$/.test(column.field.path[0]!)) continue
      const detail = `\`${column.field.name}\` is not a field of ${kind?.id}. Correct the header, or empty the cell.`
      this.errors.addError({ pointer: getPointer(column.field), detail, row, column })
    }
    const index = cells.findIndex((cell, cellIndex) => cell && cellIndex >= headerCount)
    if (index < 0) return
    const detail = `The cell ("${abbreviateCell(cells[index]!)}") has no header. Add one, or put quotes around a cell that contains the delimiter.`
    this.errors.addError({ pointer: '', detail, row, column: { index, header: '' } })
  }

  /** `pointer` is relative to the construct. */
  reportError({ pointer, detail }: FieldError): void {
    this.hasErrors = true
    const related = this.columns.filter(({ field }) => {
      const [fieldPointer, errorPointer] = [`${getPointer(field)}/`, `${pointer}/`]
      return (
        errorPointer.startsWith(fieldPointer) || (pointer && fieldPointer.startsWith(errorPointer))
      )
    })
    const column = related.find(({ index }) => this.row.cells[index]) ?? related[0]
    const error = { pointer, detail, row: this.row.number, column }
    if (column || !detail.endsWith(' is required.')) this.errors.addError(error)
    else this.errors.addErrorOnce({ ...error, detail: `${detail} Add a column for it.` })
  }
}
