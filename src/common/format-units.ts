/** Formats durations and money. The web client imports it too, so it defines no schema. */
import { formatCount, formatNumber } from './format.ts'

const SECONDS_BY_UNIT = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 }
const DISPLAY_UNITS = Object.entries(SECONDS_BY_UNIT)

/** `largestUnit` is in seconds. */
export function formatSeconds(seconds: number, largestUnit: number): string {
  let text = ''
  let remainingSeconds = seconds
  for (const [unit, size] of DISPLAY_UNITS) {
    if (size > largestUnit || size > remainingSeconds) continue
    text += `${text && ' '}${formatCount(Math.floor(remainingSeconds / size), unit)}`
    remainingSeconds %= size
  }
  return text || '0 seconds'
}

/** The size in seconds of the largest unit that `text` names, or of a day if it names none. */
export function findLargestUnit(text: string): number {
  return DISPLAY_UNITS.find(([unit]) => text.includes(unit))?.[1] ?? SECONDS_BY_UNIT.day
}

export function formatCopper(cp: number): string {
  const coins = [
    [Math.floor(cp / 100), 'gp'],
    [Math.floor(cp / 10) % 10, 'sp'],
    [cp % 10, 'cp'],
  ] as const
  const parts = coins
    .filter(([count]) => count > 0)
    .map(([count, coin]) => `${formatNumber(count)} ${coin}`)
  return parts.join(' ') || '0 cp'
}
