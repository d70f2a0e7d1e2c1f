/** The choices for an action's fields, from the constructs and the tables as they are now. */
import { listActionChoices, type ActionLayout } from '../../client/index.ts'
import { readBody, type Schemas } from '../api/client.ts'
import type { Construct } from '../api/entities.ts'
import { useQuery } from '../api/use-query.ts'
import { getKind } from '../catalog.ts'
import { formatLabel } from '../format.ts'
import type { Choice } from '../forms/choices.ts'
import { useCampaignSession } from '../identity/session.ts'

/**
 * Each member needs one request. The other members of a group offer the choices of their saved
 * sheets.
 */
const MAX_EXPLAINED_MEMBERS = 5

function listChoices(source: Schemas['ActionChoices'], roots: object[]): Choice[] {
  return listActionChoices(source, roots)
    .map(({ value, name = formatLabel(value) }) => ({ value, name }))
    .filter(({ name }) => name !== source.default)
}

/** By the field's pointer. */
export function useActionChoices(
  action: ActionLayout,
  members: Construct[],
): Record<string, Choice[]> {
  const { api, path } = useCampaignSession()
  const sources = Object.entries(action.choices)
  const isRootUsed = (root: string): boolean =>
    sources.some(([, { paths }]) => paths.some((each) => each.startsWith(`${root}.`)))
  const needsExplanation = isRootUsed('effectiveSheet')
  const ids = members.slice(0, needsExplanation ? MAX_EXPLAINED_MEMBERS : 0).map(({ id }) => id)

  function loadExplained(constructId: string): Promise<object> {
    const params = { path: { ...path, constructId }, query: { explain: true } }
    return readBody(api.GET('/v1/campaigns/{id}/constructs/{constructId}', { params }))
  }

  async function loadTables(): Promise<object | undefined> {
    if (!isRootUsed('tables')) return undefined
    const { system } = getKind(members[0]!.kind)
    return (await readBody<{ tables: object }>(api.GET(`/v1/rules/${system}`))).tables
  }

  const tables = useQuery(loadTables, []).data
  const explained = useQuery(() => Promise.all(ids.map(loadExplained)), ids).data
  const roots = members.map((member, index) => ({
    effectiveSheet: member.sheet,
    ...explained?.[index],
    ...member,
    tables,
  }))
  return Object.fromEntries(sources.map(([pointer, each]) => [pointer, listChoices(each, roots)]))
}
