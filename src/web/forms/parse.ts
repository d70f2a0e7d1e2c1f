/**
 * Converts typed text to a request's value. Text that fits no type is sent as it is, to be
 * rejected.
 */

export function parseText(text: string): string | undefined {
  return text.trim() === '' ? undefined : text
}

/** Accepts `5,000`, `6,5`, `+3`, `−3` and `50%`. */
export function parseNumber(text: string): number | string | undefined {
  const digits = text
    .trim()
    .replace('−', '-')
    .replace(/(?<=\d)\s*%$/, '')
    .replace(/^[+-]?[1-9]\d{0,2}([, ]\d{3})+(?=\.|$)/, (grouped) => grouped.replaceAll(/[, ]/g, ''))
    .replace(/^([+-]?\d+),(?=\d+$)/, '$1.')
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : parseText(text.trim())
}

export function parseList(text: string): string[] | undefined {
  const items = text.split(',').flatMap((item) => parseText(item.trim()) ?? [])
  return items.length > 0 ? items : undefined
}

/** A die's `00` and `0` are its highest face, which the service reads only from a string. */
export function parseDice(text: string): unknown[] | undefined {
  const faces = parseList(text.replaceAll(/[\s;]+/g, ','))
  return faces?.map((face) => (/^0+$/.test(face) ? face : parseNumber(face)))
}
