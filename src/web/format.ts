/** The API's names and numbers, formatted for display. */
import { splitWords } from '../common/format.ts'
import { isObject } from './json.ts'

export { formatShortDuration } from '../client/index.ts'
export { formatCount } from '../common/format.ts'

/** The names that do not read well when only split into words. */
const LABELS = new Map(
  Object.entries({
    ac: 'Armour class',
    activeRemaining: 'Time left',
    baseChance: 'Base chance (%)',
    cpPerLb: 'Copper a pound',
    expiresAt: 'Expires',
    externalId: 'External ID',
    extraMaterialsPercent: 'Extra materials (%)',
    gm: 'GM',
    gmNotes: 'GM’s notes',
    imageUrl: 'Picture address',
    rolls: 'Your own dice',
    seconds: 'How long',
    set: 'Override',
    weightLb: 'Weight (lb)',
    xl: 'XL',
  }),
)

/** Formats `craftRank` as `Craft rank`, and `dried-out` as `Dried out`. `PS` keeps its capitals. */
export function formatLabel(name: string): string {
  const words = splitWords(name)
  return LABELS.get(name) ?? words.charAt(0).toUpperCase() + words.slice(1)
}

export function formatAmount(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 2 })
}

export function formatPercent(probability: number): string {
  return probability.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 })
}

export function formatDateTime(timestamp: string): string {
  return new Date(timestamp).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

/** Formats any JSON value as a phrase, such as `Cost: 3, Weak to: fire, water`. */
export function formatValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(formatValue).join(', ') || 'none'
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'number') return String(value)
  if (!isObject(value)) return typeof value === 'string' && value ? value : 'none'
  if (typeof value.text === 'string') return value.text
  const formatEntry = ([key, inner]: [string, unknown]): string =>
    `${formatLabel(key)}: ${isObject(inner) ? `(${formatValue(inner)})` : formatValue(inner)}`
  return Object.entries(value).map(formatEntry).join('; ') || 'none'
}
