/** Prints Markdown tables and failures. */
let pendingHeader
let rowCount = 0

const formatCell = (cell) =>
  typeof cell === 'number' ? cell.toLocaleString('en', { maximumSignificantDigits: 3 }) : cell
const formatRow = (cells) => `| ${cells.map(formatCell).join(' | ')} |`

export const formatRatio = (a, b) => `${(a / b).toFixed(2)}×`
export const getPrintedRowCount = () => rowCount

/** The header is printed with the first row, so a table that `--only` empties prints nothing. */
export function startTable(...cells) {
  pendingHeader = `\n${formatRow(cells)}\n${formatRow(cells.map(() => '---'))}`
}

export function printRow(...cells) {
  if (pendingHeader) console.log(pendingHeader)
  pendingHeader = undefined
  rowCount++
  console.log(formatRow(cells))
}

/** The benchmark continues, and exits with code 1. */
export function reportFailure(message) {
  console.error(`FAILURE: ${message}`)
  process.exitCode = 1
}
