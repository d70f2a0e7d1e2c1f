const graphemeSegmenter = new Intl.Segmenter()

/** Matches the longest prefix in which every escape sequence and bold span is complete. */
const BALANCED_PREFIX = /^(?:\\.|[^\\*]|\*\*(?:\\.|[^\\*])+\*\*)*/

/** Truncates `markup` to `maxLength` UTF-16 code units, at a grapheme boundary. */
export function truncateMarkup(markup: string, maxLength: number): string {
  if (markup.length <= maxLength) return markup
  const { index } = graphemeSegmenter
    .segment(markup.slice(0, maxLength + 1))
    .containing(maxLength - 1)!
  return `${BALANCED_PREFIX.exec(markup.slice(0, index))![0].trimEnd()}…`
}

/** The largest per-string cap at which `lengths` sum to at most `maxTotalLength`. */
export function computeLengthCap(lengths: number[], maxTotalLength: number): number {
  let remainingLength = maxTotalLength
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const lengthCap = Math.floor(remainingLength / (lengths.length - index))
    if (length > lengthCap) return lengthCap
    remainingLength -= length
  }
  return maxTotalLength
}
