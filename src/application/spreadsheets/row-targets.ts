/** Finds the kind of each row, and the construct that it updates. */
import { validate as isUuid } from 'uuid'
import { findName } from '../../common/names.ts'
import type { Construct } from '../../model/construct.ts'
import { getKind, KINDS } from '../../rules/catalog.ts'
import type { Kind } from '../../rules/kind.ts'
import type { Store } from '../../store/store.ts'
import type { CellErrors } from './cell-errors.ts'
import { abbreviateCell, isEmptyCell } from './cells.ts'
import type { Column } from './columns.ts'
import { unescapeText } from './escaping.ts'
import type { Row } from './table.ts'

const KINDS_BY_ID = Object.fromEntries(KINDS.map((kind) => [kind.id, kind]))
const KIND_HINT = `Use one of: ${Object.keys(KINDS_BY_ID).join(', ')}.`

type KeyField = 'id' | 'externalId' | 'kind'

export interface RowTarget {
  row: Row
  kind?: Kind
  current?: Construct
}

export class TargetFinder {
  private readonly columns: Map<string, Column>
  private readonly errors: CellErrors
  private readonly defaultKind: Kind | undefined
  /** The first row that has each `externalId`, and that updates each construct. */
  private readonly rowsByKey = new Map<string, Row>()

  constructor(recordColumns: Column[], errors: CellErrors, defaultKind: string | undefined) {
    this.columns = new Map(recordColumns.toReversed().map((column) => [column.field.name, column]))
    this.errors = errors
    this.defaultKind = defaultKind === undefined ? undefined : getKind({ kind: defaultKind })
  }

  readId(row: Row): string | undefined {
    const id = this.readKey(row, 'id')?.toLowerCase()
    return id && isUuid(id) ? id : undefined
  }

  /** An `id` takes precedence. One that the campaign lacks is from another campaign's export. */
  async findTargets(store: Store, campaignId: string, rows: Row[]): Promise<RowTarget[]> {
    const ids = rows.flatMap((row) => this.readId(row) ?? [])
    // Postgres rejects a NUL in a parameter. The row's validation reports it.
    const externalIds = rows
      .flatMap((row) => this.readKey(row, 'externalId') ?? [])
      .filter((externalId) => !externalId.includes('\0'))
    const byId = ids.length > 0 ? await store.constructs.findByIds(campaignId, ids) : undefined
    const knownExternalIds = new Set(byId?.values().map(({ externalId }) => externalId))
    const byExternalId = await store.constructs.findByExternalIds(
      campaignId,
      externalIds.filter((externalId) => !knownExternalIds.has(externalId)),
    )
    for (const construct of byId?.values() ?? [])
      if (construct.externalId !== null) byExternalId.set(construct.externalId, construct)

    return rows.flatMap((row) => {
      const holder = byExternalId.get(this.readKey(row, 'externalId') ?? '')
      const current = byId?.get(this.readId(row) ?? '') ?? holder
      this.checkKeys(row, current, holder)
      if (!current && this.reportUnmatchedKey(row)) return []
      return { row, current, kind: this.readKind(row, current) }
    })
  }

  private readKey({ cells }: Row, field: KeyField): string | undefined {
    const column = this.columns.get(field)
    const cell = column && cells[column.index]
    if (!cell || cell === 'null' || isEmptyCell(cell, column.field)) return undefined
    return unescapeText(cell).trim()
  }

  /** A file without a `name` column can only update. Returns whether an error was reported. */
  private reportUnmatchedKey(row: Row): boolean {
    const field = this.readId(row) ? 'id' : 'externalId'
    const key = this.readKey(row, field)
    if (!key || this.columns.has('name')) return false
    const detail = `\`${field}\` ("${abbreviateCell(key)}") matches no construct. Correct it, or add a "Name" column to create one.`
    this.reportError(row, field, detail)
    return true
  }

  private reportError(row: Row, field: KeyField, detail: string): void {
    const column = this.columns.get(field)
    const error = { pointer: `/${field}`, detail, row: row.number, column }
    if (column) this.errors.addError(error)
    else this.errors.addErrorOnce(error)
  }

  private checkKeys(row: Row, current: Construct | undefined, holder: Construct | undefined): void {
    const [id, externalId] = [this.readKey(row, 'id'), this.readKey(row, 'externalId')]
    if (id && !this.readId(row)) {
      const detail = `\`id\` ("${abbreviateCell(id)}") is not the id of a construct. For your own ids, make the header "External ID".`
      this.reportError(row, 'id', detail)
    }
    const findEarlierRow = (key: string): Row | false => {
      const first = this.rowsByKey.getOrInsert(key, row)
      return first !== row && first
    }
    const sameExternalId = externalId && findEarlierRow(`externalId ${externalId}`)
    const sameConstruct = current && findEarlierRow(`id ${current.id}`)
    if (sameExternalId) {
      const detail = `\`externalId\` ("${abbreviateCell(externalId)}") is also in row ${sameExternalId.number}. Give each row its own.`
      this.reportError(row, 'externalId', detail)
    } else if (sameConstruct) {
      const detail = `Row ${sameConstruct.number} also updates ${current.name}. For a copy, empty the cells of \`id\` and \`externalId\`.`
      this.reportError(row, id ? 'id' : 'externalId', detail)
    } else if (holder && holder.id !== current?.id) {
      const detail = `\`externalId\` belongs to ${holder.name} (${holder.id}), but \`id\` is another construct's. Change one of them.`
      this.reportError(row, 'externalId', detail)
    }
  }

  private readKind(row: Row, current: Construct | undefined): Kind | undefined {
    const text = this.readKey(row, 'kind')
    const currentKind = current && getKind(current)
    const kind = text
      ? KINDS_BY_ID[findName(abbreviateCell(text), KINDS_BY_ID) ?? '']
      : (currentKind ?? this.defaultKind)
    if (!kind) {
      const cause = text
        ? `\`kind\` ("${abbreviateCell(text)}") is not a kind of construct.`
        : '`kind` is required, in a column or as `?kind=`.'
      this.reportError(row, 'kind', `${cause} ${KIND_HINT}`)
    } else if (currentKind && kind !== currentKind) {
      const detail = `\`kind\` (${kind.id}) must be that of ${current.name} (${currentKind.id}), which this row updates.`
      this.reportError(row, 'kind', detail)
    }
    return currentKind ?? kind
  }
}
