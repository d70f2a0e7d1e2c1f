/** Gives each open dialog a history entry, so that Back closes the dialog and stays in the view. */
const closeCallbacks: (() => void)[] = []
let isTraversing = false

function getHistoryDepth(): number {
  return history.state?.dialogDepth ?? 0
}

function syncHistory(): void {
  if (isTraversing) return
  const excess = getHistoryDepth() - closeCallbacks.length
  for (let count = excess; count < 0; count += 1)
    history.pushState({ ...history.state, dialogDepth: getHistoryDepth() + 1 }, '')
  isTraversing = excess > 0
  if (isTraversing) history.go(-excess)
}

/** Deferred, so that a dialog that replaces another, or a navigation, needs no traversal. */
function scheduleSync(): void {
  setTimeout(syncHistory)
}

addEventListener('popstate', () => {
  if (!isTraversing) for (const close of closeCallbacks.slice(getHistoryDepth())) close()
  isTraversing = false
  scheduleSync()
})
// A reload keeps the entry of a dialog that is no longer open.
scheduleSync()

/** Returns the function to call once the dialog has closed. */
export function registerDialog(close: () => void): () => void {
  closeCallbacks.push(close)
  scheduleSync()
  return () => {
    closeCallbacks.splice(closeCallbacks.indexOf(close), 1)
    scheduleSync()
  }
}
