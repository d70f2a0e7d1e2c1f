/** Writes constructs as CSV that a spreadsheet opens, and that imports again. */
import { stringify } from 'csv-stringify/sync'
import { getNestedProperty } from '../../common/merge-patch.ts'
import { canReadSecrets, type Reader } from '../../model/visibility.ts'
import { KINDS } from '../../rules/catalog.ts'
import type { Kind } from '../../rules/kind.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import { iterateMatches, type ConstructQuery } from '../constructs/list.ts'
import { formatCell } from './cells.ts'
import { isNumeric, listKindFields, RECORD_FIELDS, type Field } from './fields.ts'

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\ufeff'

/** Keeps a cell whole in a program that splits at any of the usual delimiters. */
const CSV_OPTIONS = { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ } as const

/** The sheet's main figures are its numbers, and its groups of integers such as `stats`. */
function isMainFigure(field: Field, sheetFields: Field[], kind: Kind): boolean {
  const [, key = '', childKey] = field.path
  if (childKey === undefined) return isNumeric(field) && !(key in kind.schemas.design.properties)
  const group = sheetFields.filter(({ path }) => path[1] === key)
  return (
    kind.schemas.sheet.required.includes(key) &&
    group.every(({ path, types }) => path.length === 3 && types.has('integer'))
  )
}

function listExportedFields(kinds: Kind[], reader: Reader): Field[] {
  const listInputs = (use: Field['use']): Field[] =>
    kinds.flatMap(listKindFields).filter((field) => field.use === use && field.path.length === 2)
  const figures = kinds.flatMap((kind) => {
    const sheetFields = listKindFields(kind).filter(({ path }) => path[0] === 'sheet')
    return sheetFields.filter((field) => isMainFigure(field, sheetFields, kind))
  })
  const fields = [
    ...RECORD_FIELDS.filter(({ name }) => name !== 'gmNotes' || canReadSecrets(reader)),
    ...listInputs('design'),
    ...listInputs('state'),
    ...figures,
  ]
  return [...new Map(fields.map((field) => [field.name, field])).values()]
}

function formatRow(construct: object, fields: Field[]): string[] {
  return fields.map((field) => formatCell(getNestedProperty(construct, field.path), field))
}

/** Resolves after the first read, so that an invalid `query` is an error and not a truncated file. */
export async function exportConstructs(
  store: Store,
  context: CampaignContext,
  query: ConstructQuery,
): Promise<AsyncGenerator<string>> {
  const kinds = KINDS.filter(({ id }) => [query.kind ?? id].flat().includes(id))
  const fields = listExportedFields(kinds, context.actor)
  const batches = iterateMatches(store, context, { ...query, cursor: undefined })
  const firstBatch = await batches.next()

  async function* iterateChunks(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + stringify([fields.map(({ name }) => name)], CSV_OPTIONS)
    for (let batch = firstBatch; !batch.done; batch = await batches.next())
      yield stringify(
        batch.value.map((construct) => formatRow(construct, fields)),
        CSV_OPTIONS,
      )
  }
  return iterateChunks()
}
