import { createValidationError } from '../../common/domain-error.ts'
import { defineList, defineText } from '../../common/schema.ts'

export const BASIC_COMMANDS = ['never-harm-master', 'activate', 'deactivate']

const ONE_WORD = /^[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*$/u

export const Command = defineText('A single word, such as `follow`.', 60)

export const AdvancedCommands = defineList(
  Command,
  'Its advanced commands, each a single word. It always has `never-harm-master`, `activate` and `deactivate`, which do not lower the chance.',
)

export function normalizeCommand(word: string): string {
  return word.trim().normalize('NFC').toLowerCase()
}

/** Returns a function that finds the entry of `commands` that matches a word, ignoring case. */
export function createCommandFinder(commands: string[]): (word: string) => string | undefined {
  const commandsByKey = new Map(commands.map((command) => [normalizeCommand(command), command]))
  return (word) => commandsByKey.get(normalizeCommand(word))
}

/** Returns the advanced commands in `inputs`. Every animation has the basic ones, listed or not. */
export function readCommands(inputs: string[]): string[] {
  const seenKeys = new Set<string>()
  const commands = inputs.map((word, index) => {
    const command = word.trim()
    if (!ONE_WORD.test(command)) {
      const detail = `\`commands[${index}]\` ("${command}") must be a single word, such as "follow".`
      throw createValidationError('command-not-one-word', `/commands/${index}`, detail)
    }
    const key = normalizeCommand(command)
    if (seenKeys.has(key)) {
      const detail = `\`commands[${index}]\` ("${command}") is a duplicate. List each command once.`
      throw createValidationError('duplicate-command', `/commands/${index}`, detail)
    }
    seenKeys.add(key)
    return command
  })
  return commands.filter((command) => !BASIC_COMMANDS.includes(normalizeCommand(command)))
}
