import type { HeightRow } from './golem-type.ts'

type PrintedRow = [
  id: string,
  feet: number,
  PS: number,
  MD: number,
  AG: number,
  EN: number,
  FT: number,
  TMR: number | [numerator: number, denominator: number],
  weightLb: number,
]

function buildHeightTable(rows: PrintedRow[]): Record<string, HeightRow> {
  return Object.fromEntries(
    rows.map(([id, feet, PS, MD, AG, EN, FT, TMR, weightLb]) => {
      const movement = Array.isArray(TMR)
        ? { TMRFraction: { numerator: TMR[0], denominator: TMR[1] } }
        : { TMRModifier: TMR }
      return [id, { feet, PS, MD, AG, EN, FT, ...movement, weightLb }]
    }),
  )
}

export const clayHeights = buildHeightTable([
  ['3-ft', 3, 8, 17, 14, 8, 12, -1, 72],
  ['4-ft', 4, 10, 16, 13, 10, 15, -1, 128],
  ['5-ft', 5, 12, 15, 12, 12, 18, 0, 200],
  ['6-ft', 6, 14, 14, 11, 14, 21, 0, 288],
  ['7-ft', 7, 16, 13, 10, 16, 24, 0, 392],
  ['8-ft', 8, 18, 12, 9, 18, 27, 1, 512],
  ['9-ft', 9, 20, 11, 8, 20, 30, 1, 648],
])

export const ironHeights = buildHeightTable([
  ['4-ft', 4, 10, 19, 15, 20, 20, -1, 176],
  ['5-ft', 5, 12, 18, 14, 22, 22, 0, 275],
  ['6-ft', 6, 14, 17, 13, 24, 24, 0, 396],
  ['7-ft', 7, 16, 16, 12, 26, 26, 0, 539],
  ['8-ft', 8, 18, 15, 11, 28, 28, 1, 704],
  ['9-ft', 9, 20, 14, 10, 30, 30, 1, 891],
  ['10-ft', 10, 22, 13, 9, 32, 32, 1, 1100],
])

export const ragAndStringHeights = buildHeightTable([
  ['6-in', 0.5, 3, 22, 20, 1, 3, [1, 4], 0.5],
  ['1-ft', 1, 4, 21, 19, 2, 4, [1, 3], 1],
  ['18-in', 1.5, 5, 20, 18, 3, 5, [1, 2], 1.5],
  ['2-ft', 2, 6, 19, 17, 4, 6, [2, 3], 2],
  ['30-in', 2.5, 7, 18, 16, 5, 7, [3, 4], 2.5],
])

// The 12' FT looks like a misprint, but every edition has it.
export const stoneHeights = buildHeightTable([
  ['5-ft', 5, 15, 14, 12, 14, 12, 0, 325],
  ['6-ft', 6, 18, 13, 11, 16, 15, 0, 468],
  ['7-ft', 7, 21, 12, 10, 18, 18, 0, 637],
  ['8-ft', 8, 24, 11, 9, 20, 21, 1, 832],
  ['9-ft', 9, 27, 10, 8, 22, 24, 1, 1053],
  ['10-ft', 10, 30, 9, 7, 24, 27, 1, 1300],
  ['11-ft', 11, 33, 8, 6, 26, 30, 2, 1573],
  ['12-ft', 12, 36, 7, 5, 28, 30, 2, 1872],
])

// The 3' and 4' rows look like misprints, but every edition has them.
export const woodHeights = buildHeightTable([
  ['2-ft', 2, 5, 16, 14, 8, 12, -1, 24],
  ['3-ft', 3, 6, 15, 13, 10, 15, -1, 54],
  ['4-ft', 4, 8, 14, 13, 10, 15, -1, 96],
  ['5-ft', 5, 10, 13, 12, 12, 18, 0, 150],
  ['6-ft', 6, 12, 12, 11, 14, 21, 0, 216],
  ['7-ft', 7, 14, 11, 10, 16, 24, 0, 294],
  ['8-ft', 8, 16, 10, 9, 18, 27, 1, 384],
  ['9-ft', 9, 18, 9, 8, 20, 30, 1, 486],
])
