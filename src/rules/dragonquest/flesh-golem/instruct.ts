import { Type } from 'typebox'
import { createConflictError } from '../../../common/domain-error.ts'
import { normalizePersonName } from '../../../common/names.ts'
import { defineStrictObject } from '../../../common/schema.ts'
import { createActionDefiner } from '../../define-action.ts'
import type { ActionContext } from '../../action-types.ts'
import { assertOwnName, isSamePerson } from '../people.ts'
import { AdeptName } from '../casting/adept.ts'
import { nameCrafting } from '../crafting/fill-adept.ts'
import { addInstruction, instructionFields } from '../instructions.ts'
import { assertConscious } from './actions.ts'
import type { FleshGolem } from './state.ts'

/** Returns the speaker's name. For a GM, an undefined `adept` defaults to the creator. */
function assertCreator(context: ActionContext<FleshGolem>, adept?: string): string {
  const { name, design, sender, actor } = context
  const { creator } = design
  assertOwnName({ design, state: { master: null }, sender, actor }, adept)
  const isCreator =
    sender?.isCreator ?? (creator === undefined || isSamePerson(adept ?? creator, creator))
  if (isCreator) return creator ?? normalizePersonName(adept ?? actor)
  const detail = `${adept ?? actor} is not ${name}'s \`creator\`${creator ? ` (${creator})` : ''}, and a flesh golem obeys only its creator.`
  throw createConflictError('not-master', detail)
}

export const instructAction = createActionDefiner<FleshGolem>()({
  type: 'instruct',
  description: 'Records an order from its creator. The GM decides whether its brain can follow it.',
  input: defineStrictObject({
    ...instructionFields,
    adept: Type.Optional(
      defineStrictObject({ name: AdeptName }, 'The speaker; its creator by default.'),
    ),
  }),
  example: { instruction: 'Guard the door' },
  crafting: nameCrafting,
  apply(context, input) {
    const { name, state, trace } = context
    assertConscious(context)
    const speaker = assertCreator(context, input.adept?.name)
    trace.citeRulings('flesh-orders')
    return {
      state: { ...state, instructions: addInstruction(state.instructions ?? [], input) },
      summary: `${speaker} told ${name}: "${input.instruction}"`,
    }
  },
})
