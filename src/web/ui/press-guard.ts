/**
 * Makes a press act once, on the button that was aimed at. A button is disabled briefly after it is
 * pressed, when it appears under a recent press, and when a live update moves or adds it.
 * A button with `data-repeatable`, such as a stepper's, is exempt.
 */
const BUTTONS = 'button:not([data-repeatable]), a[href]'
const DOUBLE_TAP_MS = 450
const DOUBLE_TAP_RADIUS_PX = 12
/** The time that a user needs to notice that a button has moved, and to abort the press. */
const REACTION_TIME_MS = 700
/** A live update can cause further renders, once the queries that it invalidated have loaded. */
const UPDATE_SETTLING_MS = 1500
const MIN_MOVEMENT_PX = 8
const OWN_RENDER_MS = 150

const enableTimers = new WeakMap<Element, number>()
const disabledUntil = new WeakMap<Element, number>()
let lastClickAt = -Infinity
let lastPressedButton: Element | undefined

function disableUntil(button: Element, deadline: number): void {
  if (deadline <= (disabledUntil.get(button) ?? 0)) return
  disabledUntil.set(button, deadline)
  clearTimeout(enableTimers.get(button))
  button.ariaDisabled = 'true'
  const enable = (): void => void (button.ariaDisabled = null)
  enableTimers.set(button, setTimeout(enable, deadline - performance.now()))
}

/** Returns the function that stops observing early. */
function observeRenders(durationMs: number, onRender: () => void): () => void {
  const observer = new MutationObserver(onRender)
  observer.observe(document.body, { childList: true, characterData: true, subtree: true })
  setTimeout(() => observer.disconnect(), durationMs)
  return () => observer.disconnect()
}

function isNearPoint(button: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, right, top, bottom, width } = button.getBoundingClientRect()
  const distance = Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom)
  return width > 0 && distance <= DOUBLE_TAP_RADIUS_PX
}

function handleClick(event: MouseEvent): void {
  const pressed = event.target instanceof Element ? event.target.closest(BUTTONS) : null
  if (!pressed) return
  // Enter in a field clicks its form's button without aiming, so only a repetition is ignored.
  const isEnterInField = event.detail === 0 && document.activeElement instanceof HTMLInputElement
  const isRepeated =
    pressed === lastPressedButton && performance.now() - lastClickAt < DOUBLE_TAP_MS
  if (isEnterInField ? isRepeated : pressed.ariaDisabled) {
    event.preventDefault()
    event.stopPropagation()
  }
  lastPressedButton = pressed
  lastClickAt = performance.now()
  const deadline = lastClickAt + DOUBLE_TAP_MS
  disableUntil(pressed, deadline)
  // A click from the keyboard has no position.
  if (event.detail === 0) return
  observeRenders(DOUBLE_TAP_MS, () => {
    for (const button of document.querySelectorAll(BUTTONS))
      if (isNearPoint(button, event)) disableUntil(button, deadline)
  })
}

function ignoreRepeatedEnter(event: KeyboardEvent): void {
  if (!event.repeat || event.key !== 'Enter' || event.target instanceof HTMLTextAreaElement) return
  event.preventDefault()
  event.stopPropagation()
}

export function installPressGuard(): void {
  addEventListener('click', handleClick, { capture: true })
  addEventListener('keydown', ignoreRepeatedEnter, { capture: true })
}

/** Call this just before `overlay` is removed without a press, because a press may be aimed at it. */
export function guardCoveredButtons(overlay: Element): void {
  const area = overlay.getBoundingClientRect()
  for (const button of document.querySelectorAll(BUTTONS)) {
    const { left, right, top, bottom } = button.getBoundingClientRect()
    if (left < area.right && right > area.left && top < area.bottom && bottom > area.top)
      disableUntil(button, performance.now() + REACTION_TIME_MS)
  }
}

interface Position {
  left: number
  top: number
  scrollY: number
}

function measureButtons(): Map<Element, Position> {
  return new Map(
    Array.from(document.querySelectorAll(BUTTONS), (button) => {
      const { left, top } = button.getBoundingClientRect()
      return [button, { left, top, scrollY }]
    }),
  )
}

/** Scrolling changes a position in the viewport, and scroll anchoring changes one in the page. */
function hasMoved(before: Position, after: Position): boolean {
  const shift = after.top - before.top
  const verticalShift = Math.min(Math.abs(shift), Math.abs(shift + after.scrollY - before.scrollY))
  return Math.max(verticalShift, Math.abs(after.left - before.left)) >= MIN_MOVEMENT_PX
}

let stopObservingUpdate: (() => void) | undefined

/** Call this just before a change that the user did not directly cause is rendered. */
export function guardMovingButtons(): void {
  stopObservingUpdate?.()
  let positions = measureButtons()
  stopObservingUpdate = observeRenders(UPDATE_SETTLING_MS, () => {
    const previousPositions = positions
    positions = measureButtons()
    // A render that directly follows the user's own press, such as a new view, is expected.
    if (performance.now() - lastClickAt < OWN_RENDER_MS) return
    for (const [button, position] of positions) {
      const previous = previousPositions.get(button)
      if (!previous || hasMoved(previous, position))
        disableUntil(button, performance.now() + REACTION_TIME_MS)
    }
  })
}
