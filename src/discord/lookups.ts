/** Suggests and resolves names. Each request is the caller's own, so it finds only what they may see. */
import { validate as isUuid } from 'uuid'
import { getData, getValueAtPath, listActionChoices, type Schemas } from '../client/index.ts'
import { getOwnProperty, isObject } from '../common/merge-patch.ts'
import { normalizeName } from '../common/normalize.ts'
import { CAMPAIGN_PATH, CONSTRUCT_PATH } from './api.ts'
import { UserError, type Bot } from './bot.ts'
import { getCampaignPath, getCampaignQuery, type Caller } from './caller.ts'
import type { Option, Suggestion } from './subcommand.ts'

type ListSuggestions = NonNullable<Option['listSuggestions']>
type Construct = Schemas['ConstructPage']['items'][number]
type Kind = Schemas['KindSummary']

export const MAX_SUGGESTIONS = 25
const MAX_PAGE_SIZE = 200

export function getKind({ kinds }: Bot, id: string): Kind {
  return kinds.find((kind) => kind.id === id)!
}

export function filterSuggestions(suggestions: Suggestion[], text: string): Suggestion[] {
  return suggestions.filter(({ name }) => normalizeName(name).includes(normalizeName(text)))
}

function suggestNames(names: Iterable<string>, text: string): Suggestion[] {
  const suggestions = Array.from(new Set(names), (name) => ({ name, value: name }))
  return filterSuggestions(suggestions, text)
}

async function searchConstructs(caller: Caller, text: string, limit: number): Promise<Construct[]> {
  const query = { q: text.trim() || undefined, sort: 'name', view: 'summary', limit } as const
  const params = { path: getCampaignPath(caller), query }
  return (await getData(caller.api.GET(`${CAMPAIGN_PATH}/constructs`, { params }))).items
}

function formatSuggestionName({ name, owner, state }: Construct): string {
  return `${name} (${[owner, state.status].filter(Boolean).join(', ')})`
}

/** The status may have changed since the construct was suggested. */
function removeStatus(suggestionName: string): string {
  return suggestionName.replace(/[^(,]+$/, '')
}

/** Discord submits a suggestion's `name` instead of its `value` when a command is pasted or edited. */
async function listMatches(caller: Caller, text: string): Promise<Construct[]> {
  const matches = await searchConstructs(caller, text, MAX_PAGE_SIZE)
  const namesakes = matches.filter(({ name }) => normalizeName(name) === normalizeName(text))
  if (namesakes.length > 0) return namesakes
  const namePrefix = /^(.+?) \(/.exec(text)?.[1]
  if (matches.length > 0 || !namePrefix) return matches
  const candidates = await searchConstructs(caller, namePrefix, MAX_PAGE_SIZE)
  return candidates.filter(
    (each) => removeStatus(formatSuggestionName(each)) === removeStatus(text),
  )
}

export const suggestConstructs: ListSuggestions = async (caller, text) => {
  const constructs = await searchConstructs(caller, text, MAX_SUGGESTIONS)
  return constructs.map((construct) => ({
    name: formatSuggestionName(construct),
    value: construct.id,
  }))
}

/** `text` is a suggestion, a name, or a part of exactly one name. */
export async function findConstructId(text: string, caller: Caller): Promise<string> {
  if (isUuid(text)) return text.toLowerCase()
  const [match, ...others] = await listMatches(caller, text)
  if (!match) throw new UserError(`No construct is named "${text}". /golem party lists them.`)
  if (others.length === 0) return match.id
  throw new UserError(`Several constructs match "${text}". Choose one from the suggestions.`)
}

export async function suggestTags(caller: Caller, text: string): Promise<Suggestion[]> {
  const constructs = await searchConstructs(caller, '', MAX_PAGE_SIZE)
  return suggestNames(
    constructs.flatMap(({ tags }) => tags),
    text,
  )
}

export function suggestCollection(collection: 'crafters' | 'players'): ListSuggestions {
  return async (caller, text) => {
    const params = { path: getCampaignPath(caller) }
    const { items } = await getData(caller.api.GET(`${CAMPAIGN_PATH}/${collection}`, { params }))
    return suggestNames(
      items.map(({ name }) => name),
      text,
    )
  }
}

async function loadTables(caller: Caller, { system }: Kind): Promise<object> {
  const params = getCampaignQuery(caller)
  return (await getData(caller.api.GET(`/v1/rules/${system}`, { params }))).tables
}

/** Suggests the rows, including those of house rules, that the design field at `pointer` takes. */
export function suggestDesignRows(kindId: Kind['id'], pointer: string): ListSuggestions {
  return async (caller, text) => {
    const kind = getKind(caller.bot, kindId)
    const rows = getValueAtPath(await loadTables(caller, kind), kind.layout.choices[pointer]!.table)
    const suggestions = Object.entries(isObject(rows) ? rows : {}).map(([id, row]) => {
      const name = getOwnProperty(row, 'name')
      return { name: typeof name === 'string' ? name : id, value: id }
    })
    return filterSuggestions(suggestions, text)
  }
}

/** Suggests what the chosen construct offers for the field at `pointer`, such as its weapons. */
export function suggestActionChoices(type: string, pointer: string): ListSuggestions {
  return async (caller, text, values) => {
    if (!values.construct) return []
    const constructId = await findConstructId(String(values.construct), caller)
    const params = { path: { ...getCampaignPath(caller), constructId }, query: { explain: true } }
    const construct = await getData(caller.api.GET(CONSTRUCT_PATH, { params }))
    const kind = getKind(caller.bot, construct.kind)
    const source = kind.layout.actions.find((action) => action.type === type)?.choices[pointer]
    if (!source) return []
    const root = { ...construct, tables: await loadTables(caller, kind) }
    return suggestNames(
      listActionChoices(source, [root]).map(({ value }) => value),
      text,
    )
  }
}

/** Suggests the last item of a list with commas, and keeps the items before it. */
export function suggestListItems(suggestItem: ListSuggestions): ListSuggestions {
  return async (caller, text, values) => {
    const items = text.split(',').map((item) => item.trim())
    const suggestions = await suggestItem(caller, items.pop()!, values)
    return suggestNames(
      suggestions.map(({ name }) => [...items, name].join(', ')),
      '',
    )
  }
}
