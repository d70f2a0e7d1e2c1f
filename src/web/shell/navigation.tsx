import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { useSession } from '../identity/session.ts'
import { buildHref } from '../route.ts'
import { Dialog } from '../ui/dialog.tsx'
import { listViews, type View } from './views.ts'

/** A phone's bar has room for this many links and "More". */
const MAX_PHONE_LINKS = 4

export function Navigation({ currentView }: { currentView: View }): JSX.Element {
  const [isMenuOpen, setMenuOpen] = useState(false)
  const views = listViews(useSession()).filter(({ parentId }) => !parentId)
  const overflowViews = views.slice(MAX_PHONE_LINKS)
  const currentId = currentView.parentId ?? currentView.id

  const renderLink = (view: View): JSX.Element => (
    <a
      key={view.id}
      href={buildHref(view.id)}
      class={overflowViews.includes(view) ? 'overflow' : undefined}
      aria-current={view.id === currentId && 'page'}
    >
      {view.name}
    </a>
  )

  return (
    <>
      <nav class="views" aria-label="Views">
        {views.map(renderLink)}
        {overflowViews.length > 0 && (
          <button
            aria-haspopup="dialog"
            aria-current={overflowViews.includes(currentView) && 'page'}
            onClick={() => setMenuOpen(true)}
          >
            More
          </button>
        )}
      </nav>
      {isMenuOpen && (
        <Dialog title="More" onClose={() => setMenuOpen(false)}>
          <nav class="menu" aria-label="More views">
            {overflowViews.map(renderLink)}
          </nav>
        </Dialog>
      )}
    </>
  )
}
