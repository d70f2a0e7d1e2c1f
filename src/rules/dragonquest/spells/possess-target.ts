/** Possess Golem, cast on a saved golem. */
import { createInvalidFieldError } from '../../../common/domain-error.ts'
import { isObject, type JsonObject } from '../../../common/merge-patch.ts'
import type { OddsContext } from '../../action-types.ts'
import { assertPossessable } from '../binder-golem/actions/possession.ts'
import { binderGolem } from '../binder-golem/kind.ts'
import type { BinderGolem } from '../binder-golem/types.ts'
import { DURATION_MULTIPLIERS, type Cast } from '../casting/cast-check.ts'

export const possessTarget = {
  kind: binderGolem,

  fillInput(input: JsonObject, golem: OddsContext<BinderGolem>): JsonObject {
    if (input.design !== undefined)
      throw createInvalidFieldError('/design', 'Give either `design` or `construct`, not both.')
    const adept = isObject(input.adept) ? input.adept : {}
    const master = assertPossessable(golem, typeof adept.name === 'string' ? adept.name : undefined)
    return {
      controlsGolem: true,
      ...input,
      design: golem.design,
      // A GM casts for the master, whereas a player's default name is their own.
      ...(!golem.sender && { adept: { ...adept, name: master } }),
    }
  },

  buildAction(
    { adept, spellRank }: { adept?: object; spellRank?: number },
    { succeeded, outcome }: Cast,
  ): object | undefined {
    if (!succeeded) return undefined
    const durationMultiplier = DURATION_MULTIPLIERS[outcome]
    return {
      type: 'possess',
      ...(adept && { adept }),
      ...(spellRank !== undefined && { spellRank }),
      ...(durationMultiplier > 1 && { durationMultiplier }),
    }
  },
}
