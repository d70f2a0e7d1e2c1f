import { Type } from 'typebox'
import { buildLinesSections, capitalizeFirstLetter, type CardSection } from './card.ts'
import { createValidationError, formatParameterName } from '../common/domain-error.ts'

interface Prerequisite {
  /** The requirement, as a noun phrase. */
  requirement: string
  /** Undefined if the request omits the field at `pointer`. */
  met: boolean | undefined
  pointer: string
}

export const AssumedPrerequisites = Type.Array(Type.String(), {
  description: 'The prerequisites that the request did not state, which are assumed to be met.',
})

/** Throws if any `met` is false. Returns each `requirement` whose `met` is undefined. */
export function checkPrerequisites(...prerequisites: Prerequisite[]): string[] {
  const unmet = prerequisites.find(({ met }) => met === false)
  if (unmet) {
    const detail = `${formatParameterName(unmet.pointer)} does not meet a prerequisite: ${unmet.requirement}. Retry once it is met.`
    throw createValidationError('prerequisite-not-met', unmet.pointer, detail)
  }
  return prerequisites.filter(({ met }) => met === undefined).map(({ requirement }) => requirement)
}

/** Returns undefined if `value` is undefined, so that the prerequisite is reported as assumed. */
export function meetsMinimum(value: number | undefined, minimum: number): boolean | undefined {
  return value === undefined ? undefined : value >= minimum
}

export function buildAssumedSections(assumed: string[]): CardSection[] {
  return buildLinesSections('Taken as met', assumed.map(capitalizeFirstLetter))
}
