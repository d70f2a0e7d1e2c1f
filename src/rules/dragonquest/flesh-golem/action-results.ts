import { Type } from 'typebox'
import { defineStrictObject } from '../../../common/schema.ts'
import { RolledAmount } from '../rolled-hit.ts'
import { Unspilled } from '../wounds.ts'

export const DamageResult = defineStrictObject({
  damage: Type.Number({ description: 'The damage, after armour.' }),
  amount: RolledAmount,
  absorbed: Type.Number({ description: 'The damage that its armour stopped.' }),
  unspilled: Unspilled,
})

export const HealResult = defineStrictObject({
  FT: Type.Number({ description: 'The FT regained.' }),
  EN: Type.Number({ description: 'The EN regained.' }),
})
