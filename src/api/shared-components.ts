/** Replaces the parameters and error responses that operations repeat with references to `components`. */
import { STATUS_CODES } from 'node:http'
import { toPascalCase } from '../common/schema.ts'

interface Operation {
  parameters?: { name: string }[]
  responses: Record<string, object>
}

export type Paths = Record<string, Record<string, Operation>>

/** One use of a parameter or response: `parent[key]`. */
interface Usage {
  name: string
  parent: object
  key: string | number
  value: object
}

/** Of the different values that have one name, only the most frequent becomes a component. */
function shareRepeatedValues(section: string, usages: Usage[]): Record<string, object> {
  const components = new Map<string, object>()
  const groups = Map.groupBy(usages, ({ name, value }) => name + JSON.stringify(value))
  for (const group of [...groups.values()].toSorted((a, b) => b.length - a.length)) {
    const { name, value } = group[0]!
    if (group.length < 2 || components.has(name)) continue
    components.set(name, value)
    for (const { parent, key } of group)
      Object.assign(parent, { [key]: { $ref: `#/components/${section}/${name}` } })
  }
  return Object.fromEntries([...components].toSorted(([a], [b]) => (a < b ? -1 : 1)))
}

function listParameterUsages({ parameters: parent = [] }: Operation): Usage[] {
  return parent.map((value, key) => {
    return { name: toPascalCase(value.name.replaceAll('_', '-')), parent, key, value }
  })
}

function listErrorUsages({ responses: parent }: Operation): Usage[] {
  return Object.entries(parent)
    .filter(([status]) => Number(status) >= 400)
    .map(([key, value]) => ({ name: STATUS_CODES[key]!.replaceAll(' ', ''), parent, key, value }))
}

/** Modifies `paths`, and returns the components that it then refers to. */
export function extractSharedComponents(paths: Paths): Record<string, object> {
  const operations = Object.values(paths).flatMap((methods) => Object.values(methods))
  return {
    parameters: shareRepeatedValues('parameters', operations.flatMap(listParameterUsages)),
    responses: shareRepeatedValues('responses', operations.flatMap(listErrorUsages)),
  }
}
