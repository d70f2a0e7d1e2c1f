/** Reads the gauges and choices that a kind's `layout` describes from a construct. */
import type { Schemas } from './api-types.ts'
import { getValueAtPath } from './layout-path.ts'

interface GaugeValue {
  name: string
  text: string
  /** From 0 to 1. */
  fraction: number
  tone: string
}

/** Keeps the two largest units of a duration. */
export function formatShortDuration({ text }: { text: string }): string {
  return text.split(' ').slice(0, 4).join(' ')
}

function isDuration(value: unknown): value is Schemas['Duration'] {
  return typeof getValueAtPath(value, 'seconds') === 'number'
}

/** Omits a gauge whose figures the construct lacks, as a masked one does. */
export function listGauges({ gauges }: Schemas['KindLayout'], construct: object): GaugeValue[] {
  return gauges.flatMap(({ name, tone, ...paths }) => {
    const current = getValueAtPath(construct, paths.current)
    const maximum = getValueAtPath(construct, paths.maximum)
    if (isDuration(current) && isDuration(maximum)) {
      const text = current.seconds > 0 ? formatShortDuration(current) : 'None'
      return { name, text, fraction: current.seconds / (maximum.seconds || 1), tone }
    }
    if (typeof current !== 'number' || typeof maximum !== 'number') return []
    return { name, text: `${current} / ${maximum}`, fraction: current / (maximum || 1), tone }
  })
}

/** `name` is undefined for a row that has only an id. */
interface ActionChoice {
  value: string
  name?: string
}

function buildChoice(row: unknown, id: string): ActionChoice {
  const name = getValueAtPath(row, 'name')
  return typeof name === 'string' ? { value: name, name } : { value: id }
}

/** `rows` is a list, a table by id, or one named row. */
function listRowChoices(rows: unknown): ActionChoice[] {
  if (Array.isArray(rows)) return rows.map((row) => buildChoice(row, String(row)))
  const choice = buildChoice(rows, '')
  if (choice.name) return [choice]
  return Object.entries(rows ?? {}).map(([id, row]) => buildChoice(row, id))
}

/** Each of `roots` is a construct, read with `explain`, that also has its system's `tables`. */
export function listActionChoices(
  { paths }: Schemas['ActionChoices'],
  roots: object[],
): ActionChoice[] {
  const choices = roots.flatMap((root) =>
    paths.flatMap((path) => listRowChoices(getValueAtPath(root, path))),
  )
  return [...new Map(choices.map((choice) => [choice.value, choice])).values()]
}
