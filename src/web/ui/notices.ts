import { Observable } from '../observable.ts'

/** An object, so that the same text twice is two notices. */
export const currentNotice = new Observable<{ text: string } | undefined>(undefined)

/** Shows `text` as a toast. An event needs none, because each event has its own. */
export function showNotice(text: string): void {
  currentNotice.value = { text }
}
