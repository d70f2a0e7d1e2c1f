/** The command line: `[section...] [--only text] [--seconds n] [--rounds n]`. */
import { parseArgs } from 'node:util'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, seconds: { type: 'string' }, rounds: { type: 'string' } },
})

function readPositiveInteger(name, defaultValue) {
  const text = values[name]
  if (text === undefined) return defaultValue
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new Error(`--${name} (${text}) must be a positive integer.`)
}

export const SECTION_NAMES = positionals
export const ROUND_COUNT = readPositiveInteger('rounds', 3)
export const getRoundSeconds = (defaultSeconds) => readPositiveInteger('seconds', defaultSeconds)

/** Returns the entries of `rows` whose label contains the text of `--only`, in any case. */
export function selectRows(rows) {
  const filter = values.only?.toLowerCase() ?? ''
  return Object.entries(rows).filter(([label]) => label.toLowerCase().includes(filter))
}
