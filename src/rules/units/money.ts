import { Type, type Static } from 'typebox'
import { defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import { formatNumber } from '../../common/format.ts'
import { formatCopper } from '../../common/format-units.ts'

export const Silver = setSchemaTitle(
  'Silver',
  defineStrictObject(
    { sp: Type.Integer({ minimum: 0 }), text: Type.String() },
    'Whole silver pennies.',
  ),
)
export type Silver = Static<typeof Silver>

export function createSilver(sp: number): Silver {
  return { sp, text: `${formatNumber(sp)} sp` }
}

export const Copper = setSchemaTitle(
  'Copper',
  defineStrictObject(
    { cp: Type.Integer({ minimum: 0 }), text: Type.String() },
    'Whole copper pieces: 1 gp = 10 sp = 100 cp.',
  ),
)
export type Copper = Static<typeof Copper>

export function createCopper(cp: number): Copper {
  return { cp, text: formatCopper(cp) }
}
