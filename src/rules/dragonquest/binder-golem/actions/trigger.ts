import { Type } from 'typebox'
import { createConflictError } from '../../../../common/domain-error.ts'
import { defineErrorCode } from '../../../../common/error-codes.ts'
import { normalizePersonName } from '../../../../common/names.ts'
import { defineNullable, defineStrictObject } from '../../../../common/schema.ts'
import { Duration } from '../../../units/duration.ts'
import { AdeptName } from '../../casting/adept.ts'
import { nameCrafting } from '../../crafting/fill-adept.ts'
import { normalizeState } from '../state.ts'
import { defineAction } from './guards.ts'
import { assertOwnName } from '../../people.ts'

const NOT_STORED = defineErrorCode('conflict', 'not-stored')

export const triggerAction = defineAction({
  type: 'trigger',
  description:
    'Forms an invested or warded Instant Golem, and starts its duration. It does not move the clock.',
  input: defineStrictObject({
    adept: Type.Optional(
      defineStrictObject(
        { name: AdeptName },
        'The triggerer, who becomes the master of an investment, but not of a ward.',
      ),
    ),
    materialsInRange: Type.Optional(
      Type.Boolean({
        description: 'Without enough material in range, the spell fails and is spent.',
      }),
    ),
  }),
  result: defineStrictObject({
    succeeded: Type.Boolean(),
    master: Type.Optional(defineNullable(Type.String(), 'Null for a ward with no creator.')),
    instinct: Type.Optional(defineNullable(Type.String())),
    formingTime: Type.Optional(Duration),
    duration: Type.Optional(Duration),
  }),
  example: {},
  crafting: nameCrafting,
  apply(context, { adept, materialsInRange }) {
    const { name, sheet, state, trace } = context
    assertOwnName(context, adept?.name)
    if (state.status !== 'stored' || !sheet.instant) {
      const detail = `${name} cannot be triggered, because its \`status\` is "${state.status}" and not "stored". Only an invested or warded Instant Golem is stored, until it is triggered.`
      throw createConflictError(NOT_STORED, detail)
    }
    trace.citeRulings('stored-spells')
    if (materialsInRange === false) {
      return {
        state: normalizeState(sheet, { ...state, status: 'collapsed' }),
        summary: `${name} was triggered, and failed for want of material`,
        result: { succeeded: false },
      }
    }

    trace.citeRulings('instant-forming')
    const { storage, instinct, formingTime } = sheet.instant
    const isInvested = storage === 'invested'
    const master = isInvested ? normalizePersonName(adept?.name ?? context.actor) : state.master
    const duration = sheet.activeDuration
    const clauses = [
      `${name} was triggered, and formed for ${duration.text}`,
      master && `its master is ${master}`,
      instinct && `its instinct is "${instinct}"`,
    ]
    return {
      state: normalizeState(sheet, {
        ...state,
        status: 'active',
        master,
        activeRemaining: duration,
      }),
      hasNewMaster: isInvested,
      summary: clauses.filter(Boolean).join('; '),
      result: { succeeded: true, master, instinct, formingTime, duration },
    }
  },
})
