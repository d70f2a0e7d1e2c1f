/** Collects the errors of an import, each with its row and column. */
import { DomainError, type FieldError } from '../../common/domain-error.ts'
import { formatCount, formatNumber } from '../../common/format.ts'
import { formatColumnLetter, type Column } from './columns.ts'

/** Bounds the response, and is above one bad cell in each row of a whole campaign. */
const MAX_CELL_ERRORS = 20_000
const MAX_SUMMARIZED_ERRORS = 3

interface CellError extends Pick<FieldError, 'pointer' | 'detail'> {
  row: number
  /** Undefined if the file has no column for the field. */
  column?: Pick<Column, 'index' | 'header'>
}

export class CellErrors {
  private readonly errors: CellError[] = []
  private readonly fileErrorDetails = new Set<string>()

  addError(error: CellError): void {
    if (this.errors.length < MAX_CELL_ERRORS) this.errors.push(error)
    else this.throwErrors(`at least ${formatNumber(MAX_CELL_ERRORS)} errors`)
  }

  /** For an error that one change to the header or the request corrects in every row. */
  addErrorOnce(error: CellError): void {
    if (this.fileErrorDetails.has(error.detail)) return
    this.fileErrorDetails.add(error.detail)
    this.addError(error)
  }

  assertEmpty(): void {
    if (this.errors.length > 0) this.throwErrors(formatCount(this.errors.length, 'error'))
  }

  private throwErrors(countText: string): never {
    const errors = this.errors
      .toSorted((a, b) => a.row - b.row || (a.column?.index ?? -1) - (b.column?.index ?? -1))
      .map(({ pointer, detail, row, column }) => ({
        pointer,
        detail,
        row,
        column: column?.header,
        cell: column && formatColumnLetter(column.index) + row,
      }))
    const summaries = errors
      .slice(0, MAX_SUMMARIZED_ERRORS)
      .map(({ row, cell, detail }) => `${cell ? `Cell ${cell}` : `Row ${row}`}: ${detail}`)
    const detail = `The file has ${countText}, so nothing was imported. ${summaries.join(' ')}`
    throw new DomainError('invalid-input', detail, errors)
  }
}
