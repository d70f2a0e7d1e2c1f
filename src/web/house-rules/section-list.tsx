import type { JSX } from 'preact'
import { formatNodePath } from './cell-text.ts'
import { LinkList } from './link-list.tsx'
import { useRuleEdits, type Rulebook } from './rulebook.ts'
import { getFormPointer, listSections } from './sections.ts'

/** The forms that have unsaved edits, and every table. */
export function SectionList({ rulebook }: { rulebook: Rulebook }): JSX.Element {
  const { edits } = useRuleEdits(rulebook)
  const sections = listSections(rulebook.systemId)
  const unsavedPointers = new Set(
    edits.editedPointers.map((pointer) => getFormPointer(sections, pointer)),
  )
  const buildLink = (pointer: string): { pointer: string; label: string } => ({
    pointer,
    label: formatNodePath(edits.value, pointer),
  })
  return (
    <>
      {unsavedPointers.size > 0 && (
        <section class="panel" aria-label="Not saved yet">
          <h2>Not saved yet</h2>
          <LinkList rulebook={rulebook} links={[...unsavedPointers].map(buildLink)} />
        </section>
      )}
      <section key="tables" class="panel" aria-label="Change a table">
        <h2>Change a table</h2>
        <p class="hint">Saved constructs keep their sheets until you recompute them.</p>
        <LinkList rulebook={rulebook} links={sections.map(({ pointer }) => buildLink(pointer))} />
      </section>
    </>
  )
}
