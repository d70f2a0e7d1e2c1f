import type { JSX, RefObject } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { useSession } from '../identity/session.ts'
import type { LoggedEvent } from '../live/campaign-data.ts'
import { useObservable, useSelector } from '../observable.ts'
import { CloseButton } from '../ui/close-button.tsx'
import { currentNotice } from '../ui/notices.ts'
import { guardCoveredButtons } from '../ui/press-guard.ts'
import { EventSummary } from './event-summary.tsx'
import { UndoButton } from './undo-button.tsx'

const MIN_DISPLAY_MS = 8000
const DISPLAY_MS_PER_CHARACTER = 50
const MAX_LATER_EVENTS = 2

interface ToastContent {
  /** The event that Undo applies to. If it can be undone, only this tab's next write replaces it. */
  event: LoggedEvent
  laterEvents: LoggedEvent[]
}

/** Calls `dismiss` once `text` has had time to be read, and `element` is not in use. */
function useDismissTimer(
  content: unknown,
  text: string,
  dismiss: () => void,
  element?: RefObject<HTMLElement | null>,
): void {
  useEffect(() => {
    if (!content) return undefined
    const activeSelector = matchMedia('(hover)').matches ? ':focus-within, :hover' : ':focus-within'
    const timer = setInterval(
      () => element?.current?.matches(`${activeSelector}, :has([aria-busy="true"])`) || dismiss(),
      Math.max(MIN_DISPLAY_MS, text.length * DISPLAY_MS_PER_CHARACTER),
    )
    return () => clearInterval(timer)
  }, [content])
}

function addEvents(
  content: ToastContent | undefined,
  events: LoggedEvent[],
  isOwnEvent: (event: LoggedEvent) => boolean,
): ToastContent | undefined {
  return events.reduce((current, event) => {
    // The Undo of an event that someone has undone can no longer work.
    const isUndone = event.type === 'event.undone' && event.result.undone === current?.event.seq
    const isReplaceable = !current?.event.isUndoable || isUndone || isOwnEvent(event)
    if (!current || (isReplaceable && !event.parentSeq)) return { event, laterEvents: [] }
    return { ...current, laterEvents: [...current.laterEvents, event].slice(-MAX_LATER_EVENTS) }
  }, content)
}

/** Ctrl+Z moves the focus to the toast's first button, except where it undoes typing. */
function useUndoShortcut(toast: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function handleKeyDown(event: KeyboardEvent): void {
      const isShortcut = event.key === 'z' && (event.ctrlKey || event.metaKey)
      const isTyping = document.activeElement?.matches('input:not([type="checkbox"]), textarea')
      if (!isShortcut || isTyping || !toast.current) return
      event.preventDefault()
      toast.current.querySelector('button')?.focus()
    }
    addEventListener('keydown', handleKeyDown)
    return () => removeEventListener('keydown', handleKeyDown)
  }, [])
}

/** Announces every user's events, and each notice. */
export function Toasts(): JSX.Element {
  const { store, name, isOperator } = useSession()
  const newEvents = useSelector(store.state, (state) => state.newEvents)
  const notice = useObservable(currentNotice)
  const [content, setContent] = useState<ToastContent>()
  const toast = useRef<HTMLDivElement>(null)
  const dismissToast = (): void => setContent(undefined)

  function expireToast(): void {
    if (toast.current) guardCoveredButtons(toast.current)
    dismissToast()
  }

  useEffect(() => {
    const { isAfterOwnWrite } = store.state.value
    const isOwnEvent = ({ by, tokenId }: LoggedEvent): boolean =>
      isAfterOwnWrite && (by === name || (isOperator && tokenId === null))
    setContent((current) => addEvents(current, newEvents, isOwnEvent))
  }, [newEvents])
  useDismissTimer(content, content?.event.summary ?? '', expireToast, toast)
  useDismissTimer(notice, notice?.text ?? '', () => (currentNotice.value = undefined))
  useUndoShortcut(toast)

  // Later events go above the toast, so that its buttons never move.
  return (
    <div class="toasts" role="status">
      {notice && <p class="toast passive">{notice.text}</p>}
      {content?.laterEvents.map(({ seq, summary }) => (
        <p key={seq} class="toast passive">
          {summary}
        </p>
      ))}
      {content && (
        <div key={content.event.seq} ref={toast} class="toast">
          <EventSummary event={content.event} />
          <UndoButton event={content.event} />
          <CloseButton label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  )
}
