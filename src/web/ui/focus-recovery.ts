/** When the focused element is removed, moves the focus to its nearest remaining ancestor. */
let focusPath: HTMLElement[] = []

export function focusContainer(container: HTMLElement): void {
  if (container.tabIndex < 0) container.tabIndex = -1
  container.focus({ preventScroll: true })
}

function recoverFocus(): void {
  const [focused] = focusPath
  if (!focused || focused.isConnected || document.activeElement !== document.body) return
  const ancestor = focusPath.find((element) => element.isConnected && element !== document.body)
  const container = ancestor?.checkVisibility() ? ancestor : document.querySelector('main')
  if (container) focusContainer(container)
}

export function installFocusRecovery(): void {
  addEventListener('focusin', (event) => {
    focusPath = event.composedPath().filter((target) => target instanceof HTMLElement)
  })
  new MutationObserver(recoverFocus).observe(document.body, { childList: true, subtree: true })
}
