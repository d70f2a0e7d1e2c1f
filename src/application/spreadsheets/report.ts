/** The response to an import. Its lists are bounded, and its `counts` are not. */
import { Type, type Static, type TArray, type TSchema } from 'typebox'
import { Id } from '../../common/scalars.ts'
import {
  defineEnum,
  defineNullable,
  defineStrictObject,
  setSchemaTitle,
} from '../../common/schema.ts'
import { defineKindId } from '../../model/construct-schemas.ts'
import { FIELD_USES } from './fields.ts'

const MAX_REPORTED_ITEMS = 200

const KindId = defineKindId()
const RowNumber = Type.Integer({ description: 'As a spreadsheet shows it.' })

function defineReportList<T extends TSchema>(item: T, description: string): TArray<T> {
  return Type.Array(item, { description: `${description} The first ${MAX_REPORTED_ITEMS}.` })
}

const ImportedRow = setSchemaTitle(
  'ImportedRow',
  defineStrictObject({
    row: RowNumber,
    id: defineNullable(Id, 'Null for a construct that a dry run would create.'),
    kind: KindId,
    name: Type.String(),
    summary: Type.Optional(
      Type.String({ description: 'For an update: what changes, as a sentence.' }),
    ),
  }),
)
export type ImportedRow = Static<typeof ImportedRow>

const ImportedColumn = setSchemaTitle(
  'ImportedColumn',
  defineStrictObject({
    letter: Type.String(),
    header: Type.String(),
    use: defineEnum(
      FIELD_USES,
      'A `computed` column is compared with our figure, and is not saved.',
    ),
    field: Type.String({ description: 'A path in a construct, such as `design.height`.' }),
    kinds: Type.Array(KindId, { description: "The file's kinds for which it is read so." }),
    note: Type.Optional(
      Type.String({ description: 'Another meaning that the header could have.' }),
    ),
  }),
)
export type ImportedColumn = Static<typeof ImportedColumn>

const ImportDifference = setSchemaTitle(
  'ImportDifference',
  defineStrictObject({
    row: RowNumber,
    column: Type.String({ description: "The column's header." }),
    name: Type.String(),
    field: Type.String(),
    given: Type.String({ description: "The cell's text." }),
    computed: Type.String({ description: 'Our figure, which is the one that is saved.' }),
  }),
)

export const ImportReport = setSchemaTitle(
  'ImportReport',
  defineStrictObject({
    dryRun: Type.Boolean(),
    seq: defineNullable(
      Type.Integer(),
      'The event to undo. Null for a dry run, or if nothing changed.',
    ),
    headerRow: RowNumber,
    counts: defineStrictObject({
      created: Type.Integer(),
      updated: Type.Integer(),
      unchanged: Type.Integer(),
      differences: Type.Integer(),
    }),
    columns: Type.Array(ImportedColumn, {
      description:
        'In order. A column has several entries if the kinds in the file read it differently.',
    }),
    created: defineReportList(ImportedRow, 'The rows that create a construct.'),
    updated: defineReportList(ImportedRow, 'The rows that change a construct.'),
    unchanged: defineReportList(ImportedRow, 'The rows that match a construct as it is.'),
    differences: defineReportList(
      ImportDifference,
      'The computed cells that differ from our figures.',
    ),
  }),
)
export type ImportReport = Static<typeof ImportReport>

export type ReportList = keyof ImportReport['counts']

export function addReportItem<List extends ReportList>(
  report: ImportReport,
  list: List,
  item: ImportReport[List][number],
): void {
  const items: unknown[] = report[list]
  if (++report.counts[list] <= MAX_REPORTED_ITEMS) items.push(item)
}
