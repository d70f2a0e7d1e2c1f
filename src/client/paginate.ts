import type { FetchOptions } from 'openapi-fetch'
import type { paths } from './generated/api.ts'
import { getData } from './problem-error.ts'

interface Page {
  items: unknown[]
  nextCursor: string | null
}

type GetResponse<Path extends keyof paths> = paths[Path] extends {
  get: { responses: { 200: { content: { 'application/json': infer Body } } } }
}
  ? Body
  : undefined

/** The paths of the lists that take a `cursor`. */
export type PagedPath = {
  [Path in keyof paths]: GetResponse<Path> extends Page ? Path : never
}[keyof paths]

export type PageItem<Path extends PagedPath> =
  GetResponse<Path> extends { items: (infer Item)[] } ? Item : never

type PaginateOptions<Path extends PagedPath> = Omit<FetchOptions<paths[Path]['get']>, 'parseAs'> & {
  /** Called with each page before its items are yielded. A page of constructs has `lastSeq`. */
  onPage?: (page: GetResponse<Path>) => void
}

export type Paginate = <Path extends PagedPath>(
  path: Path,
  ...init: paths[Path]['get']['parameters'] extends { path: object }
    ? [PaginateOptions<Path>]
    : [PaginateOptions<Path>?]
) => AsyncGenerator<PageItem<Path>, void, undefined>

type GetPage = (
  path: string,
  init: object,
) => Promise<{ data?: Page; error?: unknown; response: Response }>

export async function* paginateItems(
  getPage: GetPage,
  path: string,
  { onPage, ...init }: { params?: { query?: object }; onPage?: (page: Page) => void } = {},
): AsyncGenerator<unknown, void, undefined> {
  for (let query = init.params?.query; ;) {
    const page = await getData(getPage(path, { ...init, params: { ...init.params, query } }))
    onPage?.(page)
    yield* page.items
    if (page.nextCursor === null) return
    query = { ...query, cursor: page.nextCursor }
  }
}
