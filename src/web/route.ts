/** Routes are in the fragment, which never reaches a server or its logs. */
import { Observable } from './observable.ts'

export interface Route {
  view: string
  /** The path segments after `view`. */
  segments: string[]
  query: URLSearchParams
}

function parseRoute(): Route {
  const [path = '', ...query] = location.hash.slice(2).split('?')
  const [view = '', ...segments] = path.split('/')
  return { view, segments, query: new URLSearchParams(query.join('?')) }
}

export const currentRoute = new Observable(parseRoute())
let currentHash = location.hash

/** A dialog's history entry has the URL of its view, and must not render the view again. */
function updateRoute(): void {
  if (location.hash === currentHash) return
  currentHash = location.hash
  currentRoute.value = parseRoute()
}

addEventListener('popstate', updateRoute)

export function buildHref(path: string, query?: Record<string, string>): string {
  return query ? `#/${path}?${new URLSearchParams(query)}` : `#/${path}`
}

export function buildAbsoluteUrl(href: string): string {
  return new URL(href, location.href).href
}

export function pushRoute(href: string): void {
  location.hash = href
}

/** Changes the route without a new history entry. */
export function replaceRoute(href: string): void {
  history.replaceState(history.state, '', href)
  updateRoute()
}
