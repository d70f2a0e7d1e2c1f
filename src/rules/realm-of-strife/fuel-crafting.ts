import { createConflictError, createInvalidFieldError } from '../../common/domain-error.ts'
import { defineErrorCode } from '../../common/error-codes.ts'
import { findName } from '../../common/names.ts'
import type { Crafting } from '../crafter.ts'
import type { OddsContext } from '../action-types.ts'
import { readComponentId } from './components.ts'
import { getAnimator } from './crafters.ts'
import type { AnimatedObject } from './schemas.ts'

type Context = OddsContext<AnimatedObject>

const NO_SUCH_FUEL = defineErrorCode('conflict', 'no-such-fuel')

/** Returns the id of the component to burn, or undefined if the crafter's fuel is not tracked. */
function selectComponent(component: unknown, context: Context): string | undefined {
  const { name, state } = getAnimator(context)
  if (!state.fuel) return undefined
  const stockedIds = Object.entries(state.fuel).flatMap(([id, count]) => (count > 0 ? [id] : []))
  const stockSentence = `${name} has: ${stockedIds.join(', ') || 'none'}.`
  const componentName = typeof component === 'string' ? component : context.design.fuelComponent
  if (componentName === undefined) {
    if (stockedIds.length === 1) return stockedIds[0]
    if (stockedIds.length === 0) {
      throw createConflictError(NO_SUCH_FUEL, `The \`fuel\` of ${name} has no components.`)
    }
    throw createInvalidFieldError('/component', `\`component\` is required. ${stockSentence}`)
  }
  const id = findName(readComponentId(componentName, '/component'), Object.keys(state.fuel))
  if (id !== undefined) return id
  const detail = `\`component\` ("${componentName}") is not in the crafter's \`fuel\`. ${stockSentence}`
  throw createConflictError(NO_SUCH_FUEL, detail)
}

export const fuelCrafting: Crafting<Context, { components: number; component?: string }> = {
  fillInput(input, context) {
    const id = selectComponent(input.component, context)
    return id === undefined ? input : { ...input, component: id }
  },
  getPrice({ components, component }, context) {
    const id = selectComponent(component, context)
    return id === undefined ? {} : { [`fuel/${id}`]: components }
  },
}
