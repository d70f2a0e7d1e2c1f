import * as fc from 'fast-check'
import { tables } from '../../../src/rules/realm-of-strife/tables.ts'

const sizes = fc.oneof(
  fc.constantFrom(...Object.keys(tables.sizes)).map((size) => ({ size })),
  fc.constantFrom('S', 'm', 'L', 'XL').map((itemSize) => ({ itemSize })),
)

const details = fc.record(
  {
    rank: fc.integer({ min: 1, max: 5 }),
    essence: fc.constantFrom('arcane', 'elemental', 'natural'),
    essences: fc.integer({ min: 1, max: 10_000 }),
    commands: fc.subarray(['follow', ' Parry', 'constructor', 'défends', '守れ']),
    movement: fc.constantFrom('ground', 'carried', 'hover', 'fly'),
    landSpeed: fc.nat(10_000),
    controlDevice: fc.constant('rod'),
  },
  { requiredKeys: ['rank', 'essence'] },
)

export const designs = fc.tuple(sizes, details).map(([size, rest]) => ({ ...size, ...rest }))
