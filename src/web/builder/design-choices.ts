/** The names that a design may use, from the tables with this campaign's house rules. */
import type { Schemas } from '../api/client.ts'
import type { Rules } from '../api/queries.ts'
import type { Kind } from '../catalog.ts'
import { formatLabel } from '../format.ts'
import type { Choice } from '../forms/choices.ts'
import { getOwnProperty, getStringProperty, isObject } from '../json.ts'
import { fillTemplate } from '../template.ts'

type ChoiceSource = Schemas['ChoiceSource']

/** By a field's pointer in the design, with `*` for an index. */
export type DesignChoices = Record<string, Choice[]>

function buildChoice({ valueKey, name }: ChoiceSource, id: string, row: unknown): Choice {
  const value = valueKey ? getOwnProperty(row, valueKey) : id
  const defaultName = getStringProperty(row, 'name') ?? formatLabel(id)
  return {
    value: typeof value === 'number' ? value : String(value),
    name: name ? fillTemplate(name, row) : defaultName,
  }
}

function listChoices(tables: unknown, source: ChoiceSource, design: unknown): Choice[] {
  // The template is split first, because an id may contain a dot.
  const keys = source.table.split(/\.(?![\w.]*})/).map((key) => fillTemplate(key, design))
  const table = keys.reduce(getOwnProperty, tables)
  if (!isObject(table)) return []
  return Object.entries(table).map(([id, row]) => buildChoice(source, id, row))
}

export function listDesignChoices(
  kind: Kind,
  rules: Rules | undefined,
  design: unknown,
): DesignChoices {
  return Object.fromEntries(
    Object.entries(kind.layout.choices).map(([pointer, source]) => [
      pointer,
      listChoices(rules?.tables, source, design),
    ]),
  )
}
