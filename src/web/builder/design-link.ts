import { isObject, type JsonObject } from '../json.ts'
import { buildHref } from '../route.ts'

export interface LinkedRoll {
  id: string
  /** The roll's request, without its design. */
  options: object
}

export function buildDesignLink(kindId: string, design: object): string {
  return buildHref(`build/${kindId}`, { design: JSON.stringify(design) })
}

export function buildRollLink(kindId: string, design: object, roll: LinkedRoll): string {
  const query = { design: JSON.stringify(design), options: JSON.stringify(roll.options) }
  return buildHref(`build/${kindId}/${roll.id}`, query)
}

export function markHouseRules(link: string): string {
  return `${link}&houseRules=true`
}

/** Returns undefined unless `text` is the JSON of an object. */
export function parseLinkedObject(text: string | null): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '')
    return isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}
