/** Reads and writes one system's house rules. */
import { applyMergePatch } from '../../common/merge-patch.ts'
import { publicApi, readBody, readTaggedBody } from '../api/client.ts'
import { sendWithConfirmation } from '../api/confirmed-write.ts'
import { RequestError } from '../api/request-error.ts'
import type { System } from '../catalog.ts'
import { useEdits, type Edits } from '../forms/edits.tsx'
import { findRowKey, formatNameClash } from '../forms/new-row-input.tsx'
import { useCampaignSession } from '../identity/session.ts'
import {
  appendPointer,
  getObjectAt,
  getOwnProperty,
  isEqual,
  isObject,
  parsePointer,
  setAtPointer,
  type JsonObject,
} from '../json.ts'
import type { Confirmation } from '../ui/confirmation.ts'
import { formatNodeLabel } from './cell-text.ts'

export interface Rulebook {
  systemId: System['id']
  printed: JsonObject
  /** The house rules, as a JSON Merge Patch over `printed`. */
  patch: JsonObject
  /** `printed` with `patch` applied. */
  tables: JsonObject
  etag: string
}

/** A changed cell, or a whole row that `base` lacks. */
export interface Change {
  pointer: string
  value: unknown
  baseValue: unknown
}

interface RulebookClient {
  loadRulebook: () => Promise<Rulebook>
  /** Shows `confirmation` first if `patch` removes a rule that is in use. */
  patchRules: (
    patch: JsonObject,
    confirmation: Omit<Confirmation, 'message'>,
    etag?: string,
  ) => Promise<unknown>
}

const printedTablesCache = new Map<string, JsonObject>()

export function listChanges(patch: unknown, base: unknown, pointer = ''): Change[] {
  if (!isObject(patch) || !isObject(base)) return [{ pointer, value: patch, baseValue: base }]
  return Object.entries(patch).flatMap(([key, value]) =>
    listChanges(value, getOwnProperty(base, key), appendPointer(pointer, key)),
  )
}

async function loadPrintedTables(systemId: System['id']): Promise<JsonObject> {
  const tables =
    printedTablesCache.get(systemId) ??
    (await readBody(publicApi.GET(`/v1/rules/${systemId}`))).tables
  printedTablesCache.set(systemId, tables)
  return tables
}

export function useRulebookClient(systemId: System['id']): RulebookClient {
  const { api, path } = useCampaignSession()
  const url = `/v1/campaigns/{id}/house-rules/${systemId}` as const
  return {
    async loadRulebook() {
      const [printed, { body: patch, etag }] = await Promise.all([
        loadPrintedTables(systemId),
        readTaggedBody(api.GET(url, { params: { path } })),
      ])
      const tables = getObjectAt(applyMergePatch(printed, patch), '')
      return { systemId, printed, patch, tables, etag }
    },
    patchRules: (body, confirmation, etag) =>
      sendWithConfirmation(
        [url, path, body],
        (confirm) => {
          const params = {
            path,
            query: { confirm: confirm ?? false },
            header: { 'If-Match': etag },
          }
          return readBody(api.PATCH(url, { params, body }))
        },
        confirmation,
      ),
  }
}

/** The service would merge a new row into one that someone has since added under another spelling. */
function assertNoNameClash(patch: JsonObject, tables: JsonObject): void {
  for (const { pointer, value, baseValue } of listChanges(patch, tables)) {
    if (baseValue !== undefined || !isObject(value)) continue
    const tablePointer = pointer.slice(0, pointer.lastIndexOf('/'))
    const name = formatNodeLabel(patch, pointer)
    const key = findRowKey(parsePointer(pointer).at(-1)!, getObjectAt(tables, tablePointer))
    if (key === undefined) continue
    const rowLabel = formatNodeLabel(tables, appendPointer(tablePointer, key))
    throw new RequestError({ status: 422, detail: formatNameClash(name, rowLabel) })
  }
}

/** A cell that returns to its printed value is no longer a house rule. */
function nullifyPrintedValues(patch: JsonObject, printed: JsonObject): JsonObject {
  return listChanges(patch, printed)
    .filter(({ value, baseValue }) => isEqual(value, baseValue))
    .reduce((result, { pointer }) => setAtPointer(result, pointer, null), patch)
}

/** The unsaved edits whose pointers are in scope. Saving them leaves all others unsaved. */
export function useRuleEdits(
  { systemId, tables, printed }: Rulebook,
  isInScope?: (pointer: string) => boolean,
): { edits: Edits<JsonObject>; saveEdits: () => Promise<void> } {
  const { loadRulebook, patchRules } = useRulebookClient(systemId)
  const edits = useEdits(`house-rules:${systemId}`, tables, isInScope)

  function saveEdits(): Promise<void> {
    let latestTables = tables
    return edits.save({
      async read() {
        const rulebook = await loadRulebook()
        latestTables = rulebook.tables
        return { body: rulebook.tables, etag: rulebook.etag }
      },
      write(patch, etag) {
        assertNoNameClash(patch, latestTables)
        const confirmation = { title: 'Save this change?', confirmLabel: 'Save anyway' }
        return patchRules(nullifyPrintedValues(patch, printed), confirmation, etag)
      },
    })
  }

  return { edits, saveEdits }
}
