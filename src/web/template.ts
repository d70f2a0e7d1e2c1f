/** The templates of a `KindLayout`. */
import { getValueAtPath } from '../client/index.ts'
import { formatLabel } from './format.ts'

export function fillTemplate(template: string, root: unknown): string {
  return template.replaceAll(/{([\w.]+)(:label)?}/g, (_match, path: string, modifier?: string) => {
    const value = getValueAtPath(root, path)
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '—'
    return modifier ? formatLabel(text) : text
  })
}
