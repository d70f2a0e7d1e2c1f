/** The service's rule systems and construct kinds, and the layout of each kind. */
import { publicApi, readBody, type Schemas } from './api/client.ts'

export type Kind = Schemas['KindSummary']

export interface System {
  id: Kind['system']
  name: string
}

let catalog: { items: Schemas['SystemSummary'][]; kinds: Kind[] } | undefined

export async function loadCatalog(): Promise<void> {
  catalog ??= await readBody(publicApi.GET('/v1/rules'))
}

export function listKinds(): Kind[] {
  return catalog!.kinds
}

export function getKind(id: string): Kind {
  return listKinds().find((kind) => kind.id === id)!
}

export function getSystemName(systemId: System['id']): string {
  return catalog!.items.find(({ id }) => id === systemId)!.name
}

/** In the order of their kinds. */
export function listSystems(): System[] {
  const ids = new Set(listKinds().map(({ system }) => system))
  return [...ids].map((id) => ({ id, name: getSystemName(id) }))
}
