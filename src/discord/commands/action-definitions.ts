/** The actions that the bot offers, for one construct and for a group. */
import {
  findConstructId,
  suggestActionChoices,
  suggestConstructs,
  suggestListItems,
} from '../lookups.ts'
import type { Option } from '../subcommand.ts'
import { defineInteger, DICE, MODIFIER, splitList } from './options.ts'

export interface ActionDefinition {
  type: string
  description: string
  /** A button asks for those that the construct's kind has, in a modal. */
  options: Option[]
  /** Only a command has these. */
  rareOptions?: Option[]
}

function defineSuggestedText(type: string, name: string, description: string): Option {
  const pointer = `/${name}`
  return { name, pointer, description, listSuggestions: suggestActionChoices(type, pointer) }
}

const ENDURANCE = defineInteger('endurance', '/EN', 'The EN to restore')

export const ACTIONS: ActionDefinition[] = [
  {
    type: 'activate',
    description: 'Activate',
    options: [],
    rareOptions: [
      defineInteger('rank', '/adept/rank', "Your rank, if you are not the golem's creator"),
      DICE,
    ],
  },
  { type: 'deactivate', description: 'Deactivate', options: [] },
  {
    type: 'instruct',
    description: 'Give an instruction to',
    options: [
      { name: 'instruction', pointer: '/instruction', description: 'What to do', isRequired: true },
    ],
    rareOptions: [
      {
        name: 'replace',
        pointer: '/replace',
        description: 'Replaces every earlier instruction',
        type: 'boolean',
      },
    ],
  },
  {
    type: 'command',
    description: 'Speak a command word to',
    options: [{ ...defineSuggestedText('command', 'command', 'The word'), isRequired: true }],
  },
  {
    type: 'attack',
    description: 'Attack with',
    options: [
      {
        name: 'target',
        pointer: '/target/construct',
        description: 'A saved construct. For any other target, give its defence or AC',
        listSuggestions: suggestConstructs,
        parseText: findConstructId,
      },
      defineInteger('defence', '/target/defence', 'The defence of a target that is not saved'),
      defineInteger('ac', '/target/ac', 'In D&D, the AC of a target that is not saved'),
      defineSuggestedText('attack', 'weapon', 'The default is the unarmed attack or slam'),
      {
        name: 'situations',
        pointer: '/situations',
        description: 'Such as flank, with commas between several',
        listSuggestions: suggestListItems(suggestActionChoices('attack', '/situations')),
        parseText: splitList,
      },
    ],
    rareOptions: [MODIFIER, DICE],
  },
  {
    type: 'damage',
    description: 'Deal damage to',
    options: [
      {
        name: 'amount',
        pointer: '/amount',
        description: 'The damage before armour, such as 12 or 2d6+3',
        isRequired: true,
      },
      { name: 'element', pointer: '/element', description: 'Such as fire, water or lightning' },
      {
        name: 'track',
        pointer: '/track',
        description: 'Endurance, for a hit that ignores armour',
        choices: ['fatigue', 'endurance'],
      },
      { name: 'injury', pointer: '/injury', description: 'A grievous injury that the hit leaves' },
    ],
    rareOptions: [
      {
        name: 'magical',
        pointer: '/magical',
        description: 'Magical damage ignores NA',
        type: 'boolean',
      },
      DICE,
    ],
  },
  {
    type: 'repair',
    description: 'Repair',
    options: [
      ENDURANCE,
      defineInteger('hit-points', '/hitPoints', 'The hit points to restore'),
      defineSuggestedText('repair', 'injury', 'The injury to repair'),
    ],
  },
  {
    type: 'heal',
    description: 'Heal',
    options: [defineInteger('fatigue', '/FT', 'The FT to restore'), ENDURANCE],
  },
  {
    type: 'fuel',
    description: 'Add fuel to',
    options: [
      {
        ...defineInteger('components', '/components', 'The number of components'),
        isRequired: true,
      },
    ],
  },
]
