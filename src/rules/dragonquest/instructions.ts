/** The orders that both kinds of golem record. */
import { Type } from 'typebox'
import { defineText } from '../../common/schema.ts'
import { assertListCapacity } from '../list-capacity.ts'

export const Instruction = defineText('An order, in the words of its master.', 1000)

export const instructionFields = {
  instruction: Instruction,
  replace: Type.Optional(Type.Boolean({ description: 'Cancels its earlier orders.' })),
}

export function addInstruction(
  instructions: string[],
  { instruction, replace }: { instruction: string; replace?: boolean },
): string[] {
  if (replace) return [instruction]
  assertListCapacity(instructions, 'instructions', 'Use `replace` to cancel the existing ones.')
  return [...instructions, instruction]
}

/** The lines of a state card. */
export function formatInstructionLines(instructions: string[] = []): string[] {
  return instructions.map((instruction) => `Order: ${instruction}`)
}
