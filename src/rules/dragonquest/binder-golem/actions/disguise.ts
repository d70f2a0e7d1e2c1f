import { Type } from 'typebox'
import { createConflictError } from '../../../../common/domain-error.ts'
import { defineErrorCode } from '../../../../common/error-codes.ts'
import { defineEnum, defineStrictObject } from '../../../../common/schema.ts'
import { GivenRolls } from '../../../dice.ts'
import { GMModifier } from '../../casting/cast-check.ts'
import { assertHasBody, defineAction } from './guards.ts'

const NOT_DISGUISED = defineErrorCode('conflict', 'not-disguised')

export const disguiseAction = defineAction({
  type: 'disguise',
  description: 'Rolls whether its disguise passes one inspection.',
  input: defineStrictObject({
    inspection: Type.Optional(
      defineEnum(['casual', 'close'], '`casual` by default. No disguise passes a close one.'),
    ),
    moving: Type.Optional(
      Type.Boolean({ description: 'A golem that moves cannot pass for a tree.' }),
    ),
    modifier: GMModifier,
    rolls: GivenRolls,
  }),
  result: defineStrictObject({
    succeeded: Type.Boolean(),
    chance: Type.Integer({ minimum: 0, description: 'At 0, no die is rolled.' }),
  }),
  example: {},
  isOpenToMaster: true,
  apply(context, { inspection = 'casual', moving, modifier = 0 }) {
    const { name, design, sheet, state } = context
    assertHasBody(context)
    if (sheet.disguiseChance === null) {
      const detail = `${name}'s design has no \`disguise\`. A disguise is shaped during construction.`
      throw createConflictError(NOT_DISGUISED, detail)
    }
    context.trace.citeRulings('disguise')
    const isMovingTree = moving === true && design.disguise?.herbalist !== undefined
    const chance =
      inspection === 'close' || isMovingTree ? 0 : Math.max(0, sheet.disguiseChance + modifier)
    const succeeded = chance > 0 && context.dice.roll(100, 'disguise') <= chance
    return {
      state,
      summary: `${name}'s disguise ${succeeded ? 'passed' : 'failed'} a ${inspection} inspection${isMovingTree ? ' while it moved' : ''}, at ${chance}%`,
      result: { succeeded, chance },
    }
  },
})
