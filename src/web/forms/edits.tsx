/** Edits to a record that someone else may be editing too. */
import type { JSX } from 'preact'
import { hasStatus } from '../api/request-error.ts'
import { formatValue } from '../format.ts'
import {
  createMergePatch,
  getAtPointer,
  isEqual,
  listChangedPointers,
  setAtPointer,
  type JsonObject,
} from '../json.ts'
import { requireConfirmation } from '../ui/confirmation.ts'
import { useDraft, type Draft } from './draft.ts'
import { formatPointerLabel } from './error-text.ts'

const MAX_SAVE_ATTEMPTS = 5

interface Edit {
  pointer: string
  /** The saved value when the user began to edit it. */
  base?: unknown
  value?: unknown
}

interface Resource<Value> {
  read: () => Promise<{ body: Value; etag: string }>
  /** Must send `etag` as `If-Match`. `patch` is a JSON Merge Patch. */
  write: (patch: JsonObject, etag: string) => Promise<unknown>
}

export interface Edits<Value> extends Draft<Value> {
  hasEdits: boolean
  editedPointers: string[]
  /** Sends only the edited fields. Requires confirmation if another user has changed one of them. */
  save: (resource: Resource<Value>) => Promise<void>
}

/** Tags are a set, so two people's additions and removals never conflict. */
function isTagEdit({ pointer }: Edit): boolean {
  return pointer === '/tags'
}

function toSet(tags: unknown): Set<unknown> {
  return new Set(Array.isArray(tags) ? tags : [])
}

function mergeTags(saved: unknown, { base, value }: Edit): unknown[] {
  const removed = toSet(base).difference(toSet(value))
  const added = toSet(value).difference(toSet(base))
  return [...toSet(saved).difference(removed).union(added)]
}

function applyEdits<Value extends object>(saved: Value, edits: Edit[]): Value {
  return edits.reduce((record, edit) => {
    const value = isTagEdit(edit) ? mergeTags(getAtPointer(saved, edit.pointer), edit) : edit.value
    return setAtPointer(record, edit.pointer, value)
  }, saved)
}

function isConflict(saved: object, edit: Edit): boolean {
  const savedValue = getAtPointer(saved, edit.pointer)
  return !isTagEdit(edit) && !isEqual(savedValue, edit.base) && !isEqual(savedValue, edit.value)
}

function renderConflicts(saved: object, conflicts: Edit[]): JSX.Element[] {
  return conflicts.map(({ pointer, value }) => (
    <section key={pointer}>
      <h3>{formatPointerLabel(pointer)}</h3>
      <p>Saved since you began: {formatValue(getAtPointer(saved, pointer))}</p>
      <p>Yours: {formatValue(value)}</p>
    </section>
  ))
}

async function saveEdits<Value extends object>(
  edits: Edit[],
  { read, write }: Resource<Value>,
  attemptNumber = 1,
): Promise<void> {
  const { body: saved, etag } = await read()
  const conflicts = edits.filter((edit) => isConflict(saved, edit))
  if (conflicts.length > 0) {
    await requireConfirmation({
      title: 'Someone else changed this too',
      message: renderConflicts(saved, conflicts),
      confirmLabel: 'Replace with mine',
    })
  }
  const patch = createMergePatch(saved, applyEdits(saved, edits))
  if (isEqual(patch, {})) return
  try {
    await write(patch, etag)
  } catch (error) {
    if (!hasStatus(error, 412) || attemptNumber === MAX_SAVE_ATTEMPTS) throw error
    const confirmedEdits = edits.map((edit) =>
      conflicts.includes(edit) ? { ...edit, base: getAtPointer(saved, edit.pointer) } : edit,
    )
    await saveEdits(confirmedEdits, { read, write }, attemptNumber + 1)
  }
}

/**
 * `value` is `saved` with the user's edits on top, so a field that they did not touch stays live.
 * Where several forms edit one record, `isInScope` selects the pointers of this form's edits.
 */
export function useEdits<Value extends object>(
  key: string,
  saved: Value,
  isInScope: (pointer: string) => boolean = () => true,
): Edits<Value> {
  const draft = useDraft<Edit[]>(key, [])
  const edits = draft.value.filter(({ pointer }) => isInScope(pointer))

  function replaceEdits(newEdits: Edit[]): void {
    draft.setValue([...draft.readValue().filter(({ pointer }) => !isInScope(pointer)), ...newEdits])
  }

  function createEdit(edited: Value, pointer: string): Edit {
    const edit = {
      pointer,
      base: getAtPointer(saved, pointer),
      value: getAtPointer(edited, pointer),
    }
    const earlier = draft.value.find((other) => other.pointer === pointer)
    // Displayed tags already include the saved ones.
    return earlier && !isTagEdit(edit) ? { ...edit, base: earlier.base } : edit
  }

  /** An edit that was made during the save is kept, and is based on the value that was saved. */
  async function saveAndRebase(resource: Resource<Value>): Promise<void> {
    await saveEdits(edits, resource)
    const laterEdits = draft.readValue().flatMap((edit) => {
      const submitted = edits.find(({ pointer }) => pointer === edit.pointer)
      if (!submitted) return edit
      return isEqual(submitted.value, edit.value) ? [] : { ...edit, base: submitted.value }
    })
    draft.setValue(laterEdits)
  }

  return {
    value: applyEdits(saved, edits),
    userInput: edits,
    setValue: (edited) =>
      replaceEdits(listChangedPointers(saved, edited).map((each) => createEdit(edited, each))),
    reset: () => replaceEdits([]),
    hasEdits: edits.length > 0,
    editedPointers: edits.map(({ pointer }) => pointer),
    save: saveAndRebase,
  }
}
