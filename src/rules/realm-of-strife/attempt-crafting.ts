/** How an animation attempt uses a saved animator's figures and essences. */
import type { Crafting } from '../crafter.ts'
import { fillFigures, makeFieldOptional } from '../fill-figures.ts'
import { createInvalidFieldError } from '../../common/domain-error.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { detachTrace } from '../system.ts'
import { HOUR } from '../units/duration.ts'
import { AttemptInput } from './chance.ts'
import { assertFitsWorkshop, getAnimator } from './crafters.ts'
import { Design } from './schemas.ts'
import type { StrifeContext } from './system.ts'
import { Attempt, prepareAttempt } from './prepare-attempt.ts'

export const attemptCrafting: Crafting<StrifeContext, AttemptInput, Attempt> = {
  input: defineStrictObject({
    ...AttemptInput.properties,
    design: makeFieldOptional(Design, 'rank'),
  }),
  fillInput(input, context) {
    const { name, figures } = getAnimator(context)
    const { rank, workshopSize, ...otherFigures } = figures
    if (workshopSize) otherFigures.hasWorkshop ??= true
    return {
      ...input,
      design: fillFigures(input.design, { rank }, name, '/design'),
      animator: { ...fillFigures(input.animator, otherFigures, name, '/animator'), name },
    }
  },
  getPrice(input, context) {
    const { cost, sheet } = prepareAttempt(input, detachTrace(context))
    assertFitsWorkshop(sheet.size, context)
    if (cost.essences !== null) return { [`essences/${cost.essence}`]: cost.essences }
    const { name, state } = getAnimator(context)
    if (!state.essences) return {}
    const detail = `\`essences\` is required, because ${name} pays for them and the number for a ${sheet.size} object is unknown. Give the number, or have the GM add a house rule (\`sizes.${sheet.size}.essences\`).`
    throw createInvalidFieldError('/design/essences', detail)
  },
  project: {
    getSeconds: (_input, { tables }) => tables.attempt.hours * HOUR,
    // A flawed animation uses up the object, so there is nothing to retry.
    isSuccess: ({ succeeded, failure }) => succeeded || failure?.animated === true,
  },
}
