import { buildHref } from '../route.ts'

/** `crafterId` selects that crafter's form, or with `new` a blank one. */
export function buildCraftersHref(crafterId?: string): string {
  return buildHref(crafterId ? `workshop/crafters/${crafterId}` : 'workshop/crafters')
}
