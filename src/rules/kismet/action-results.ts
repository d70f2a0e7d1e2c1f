import { Type } from 'typebox'
import { defineStrictObject } from '../../common/schema.ts'
import { Copper } from '../units/money.ts'

export const DamageResult = defineStrictObject({
  taken: Type.Integer({ description: 'The damage, after hardness.' }),
  absorbed: Type.Integer({
    description: 'The damage that its hardness or damage reduction stopped.',
  }),
  rolled: Type.Optional(Type.Integer({ description: 'The total, if the hit had dice.' })),
  resisted: Type.Optional(
    Type.Integer({ description: 'The energy damage that a resistance or an immunity stopped.' }),
  ),
  added: Type.Optional(Type.Integer({ description: 'The damage that a weakness added.' })),
})

export const RepairResult = defineStrictObject({
  repaired: Type.Integer({ description: 'The hit points restored.' }),
  cost: Copper,
  leftToday: Type.Integer({
    description: 'The hit points that may still be restored this game day.',
  }),
})
