import { useLayoutEffect, useReducer, useRef } from 'preact/hooks'

/** A value outside the component tree that components render. */
export class Observable<Value> {
  private readonly listeners = new Set<() => void>()
  private current: Value

  constructor(initialValue: Value) {
    this.current = initialValue
  }

  get value(): Value {
    return this.current
  }

  set value(value: Value) {
    this.current = value
    for (const listener of this.listeners) listener()
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }
}

/** Renders the component again only when the result of `select` changes identity. */
export function useSelector<Value, Selected>(
  observable: Observable<Value>,
  select: (value: Value) => Selected,
): Selected {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0)
  const selected = select(observable.value)
  const rendered = useRef({ select, selected })
  rendered.current = { select, selected }
  useLayoutEffect(() => {
    function rerenderIfChanged(): void {
      if (rendered.current.select(observable.value) !== rendered.current.selected) rerender()
    }
    // A child's layout effect runs first, and may already have changed the value.
    rerenderIfChanged()
    return observable.subscribe(rerenderIfChanged)
  }, [observable])
  return selected
}

export function useObservable<Value>(observable: Observable<Value>): Value {
  return useSelector(observable, (value) => value)
}
