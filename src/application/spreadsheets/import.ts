/** Applies every row of a table as one event, or none of them. */
import { setImmediate } from 'node:timers/promises'
import { DomainError } from '../../common/domain-error.ts'
import { getNestedProperty } from '../../common/merge-patch.ts'
import { splitIntoPages } from '../../common/paging.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct } from '../../model/construct.ts'
import type { Kind } from '../../rules/kind.ts'
import type { Store } from '../../store/store.ts'
import type { Command } from '../command.ts'
import { addConstruct, describeCreation } from '../constructs/create.ts'
import { UnitOfWork } from '../unit-of-work.ts'
import { readNewConstruct, updateFromRow, type NewConstruct, type RowContext } from './apply-row.ts'
import { CellErrors } from './cell-errors.ts'
import { abbreviateCell } from './cells.ts'
import { formatColumnLetter, mapColumns, type Column } from './columns.ts'
import { DuplicateFinder } from './duplicates.ts'
import { unescapeText } from './escaping.ts'
import { formatFigure, matchesFigure } from './figures.ts'
import type { NumberFormat } from './numbers.ts'
import {
  addReportItem,
  type ImportedColumn,
  type ImportedRow,
  type ImportReport,
} from './report.ts'
import { RowReader } from './row-reader.ts'
import { TargetFinder, type RowTarget } from './row-targets.ts'
import type { Row, Table } from './table.ts'

/** Other requests are served between two pages. */
const ROWS_PER_PAGE = 100

export interface ImportOptions extends Pick<NumberFormat, 'decimal'> {
  kind?: string
  dryRun?: boolean
  confirm?: boolean
}

function describeRow({ number }: Row, { id, kind, name }: Construct): ImportedRow {
  return { row: number, id, kind, name }
}

class TableImport {
  readonly report: ImportReport
  private readonly unit: UnitOfWork
  private readonly actor: Actor
  private readonly table: Table
  private readonly options: ImportOptions
  private readonly errors = new CellErrors()
  private readonly columnsByKind = new Map<Kind | undefined, Column[]>()

  constructor(unit: UnitOfWork, actor: Actor, table: Table, options: ImportOptions) {
    this.unit = unit
    this.actor = actor
    this.table = table
    this.options = options
    this.report = {
      dryRun: options.dryRun ?? false,
      seq: null,
      headerRow: table.header.number,
      counts: { created: 0, updated: 0, unchanged: 0, differences: 0 },
      columns: [],
      created: [],
      updated: [],
      unchanged: [],
      differences: [],
    }
  }

  async applyRows(store: Store): Promise<void> {
    const { rows } = this.table
    const { campaign } = this.unit
    const targets = new TargetFinder(this.getColumns(undefined), this.errors, this.options.kind)
    const namedIds = new Set(rows.flatMap((row) => targets.readId(row) ?? []))
    const duplicates = new DuplicateFinder(store, campaign, namedIds)
    for (const page of splitIntoPages(rows, ROWS_PER_PAGE)) {
      for (const target of await targets.findTargets(store, campaign.id, page))
        await this.applyRow(target, duplicates)
      await setImmediate()
    }
    this.errors.assertEmpty()
    this.report.columns = this.listReportedColumns()
  }

  private getColumns(kind: Kind | undefined): Column[] {
    return this.columnsByKind.getOrInsertComputed(kind, () => {
      const { cells, number: row } = this.table.header
      const columns = mapColumns(cells, kind)
      for (const column of columns) {
        if (column.error && (kind || column.field.use === 'record'))
          this.errors.addErrorOnce({ pointer: '', detail: column.error, row, column })
      }
      return columns
    })
  }

  private async applyRow(
    { row, kind, current }: RowTarget,
    duplicates: DuplicateFinder,
  ): Promise<void> {
    const { unit, actor, errors } = this
    const format = { decimal: this.options.decimal, delimiter: this.table.delimiter }
    const columns = this.getColumns(kind).filter(({ field }) => kind || field.use === 'record')
    const reader = new RowReader(row, columns, format, errors)
    reader.checkUnmappedCells(this.table.header.cells.length, kind)
    const context: RowContext = { unit, actor, reader, kind }
    try {
      const draft = current ? undefined : readNewConstruct(context)
      const existing = current ?? (draft && (await duplicates.takeDuplicate(draft)))
      const construct = existing
        ? this.updateConstruct(context, existing)
        : draft && this.createConstruct(row, draft)
      if (construct) this.compareFigures(reader, construct)
    } catch (error) {
      if (!(error instanceof DomainError) || error.code === 'campaign-full') throw error
      const pointer = error.code === 'confirmation-required' ? '/confirm' : ''
      for (const fieldError of error.errors ?? [{ pointer, detail: error.message }])
        reader.reportError(fieldError)
    }
  }

  private createConstruct(row: Row, { labels, data }: NewConstruct): Construct {
    const construct = addConstruct(this.unit, this.actor, labels, data, describeCreation(labels))
    const id = this.report.dryRun ? null : construct.id
    addReportItem(this.report, 'created', { ...describeRow(row, construct), id })
    return construct
  }

  private updateConstruct(context: RowContext, current: Construct): Construct | undefined {
    const update = updateFromRow(context, current, this.options.confirm ?? false)
    if (!update) return undefined
    const { construct, summary } = update
    const item = { ...describeRow(context.reader.row, construct), summary }
    addReportItem(this.report, summary ? 'updated' : 'unchanged', item)
    return construct
  }

  private compareFigures(reader: RowReader, construct: Construct): void {
    for (const { column, cell } of reader.listCells('computed')) {
      const figure = getNestedProperty(construct, column.field.path)
      const given = unescapeText(cell)
      if (matchesFigure(given, figure, column.unit)) continue
      addReportItem(this.report, 'differences', {
        row: reader.row.number,
        column: column.header,
        name: construct.name,
        field: column.field.name,
        given: abbreviateCell(given),
        computed: formatFigure(figure),
      })
    }
  }

  private listReportedColumns(): ImportedColumn[] {
    return this.table.header.cells.flatMap((_header, index) => {
      const entries = new Map<string, ImportedColumn>()
      for (const [kind, columns] of this.columnsByKind) {
        const { header, field, note } = columns[index]!
        const entry = {
          letter: formatColumnLetter(index),
          header,
          use: field.use,
          field: field.name,
          kinds: [],
          note,
        }
        if (kind) entries.getOrInsert(`${field.use} ${field.name}`, entry).kinds.push(kind.id)
      }
      return [...entries.values()]
    })
  }
}

export const importTable: Command<{ table: Table; options: ImportOptions }, ImportReport> = {
  // A player may set neither `externalId` nor a state, and a lookup would reveal a hidden construct.
  minimumRole: 'gm',
  async executeExclusively(unit, actor, { table, options }, store) {
    const { campaign, now } = unit
    // The writes of any other unit of work are never committed.
    const target = options.dryRun
      ? new UnitOfWork({ campaign, constructs: new Map() }, actor, now)
      : unit
    target.campaign = { ...campaign, players: campaign.players.createDraft() }
    const tableImport = new TableImport(target, actor, table, options)
    await tableImport.applyRows(store)
    const { report } = tableImport
    if (report.dryRun || report.counts.created + report.counts.updated === 0) return report
    const { seq } = unit.appendEvent({
      type: 'construct.imported',
      summary: 'A spreadsheet was imported',
    })
    return { ...report, seq }
  },
}
