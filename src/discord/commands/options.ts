/** The options that several subcommands share. */
import { suggestCollection, suggestConstructs, suggestDesignRows } from '../lookups.ts'
import type { Option } from '../subcommand.ts'

export function splitList(text: string): string[] {
  return text.split(',').flatMap((item) => item.trim() || [])
}

export function defineInteger(name: string, pointer: string, description: string): Option {
  return { name, pointer, description, type: 'integer' }
}

export const CONSTRUCT: Option = {
  name: 'construct',
  description: "The construct's name",
  isRequired: true,
  listSuggestions: suggestConstructs,
}

export const CRAFTER: Option = {
  name: 'crafter',
  pointer: '/crafter',
  description: "Supplies the figures and pays. A player's own crafter is the default",
  listSuggestions: suggestCollection('crafters'),
}

export const DICE: Option = {
  name: 'dice',
  pointer: '/rolls',
  description: 'Your own dice in order, such as 90 3, if the GM allows them',
  // As strings, `00` and `0` are a die's highest face.
  parseText: (text) => text.split(/[\s,;]+/).filter(Boolean),
}

export const MODIFIER = defineInteger('modifier', '/modifier', "The GM's change to the chance")

export const GOLEM_TYPE: Option = {
  name: 'type',
  pointer: '/type',
  description: "The golem's type, such as iron",
  isRequired: true,
  listSuggestions: suggestDesignRows('binder-golem', '/type'),
}

export const GOLEM_HEIGHT: Option = {
  name: 'height',
  pointer: '/height',
  description: `Its height, such as 6, 5'6" or 180 cm`,
  isRequired: true,
}

export const RANK = defineInteger('rank', '/rank', "Its maker's rank, unless a crafter supplies it")

export const OBJECT_SIZE: Option = {
  name: 'size',
  pointer: '/size',
  description: "The object's size, such as large",
  isRequired: true,
  listSuggestions: suggestDesignRows('animated-object', '/size'),
}

export const OBJECT_COMMANDS: Option = {
  name: 'commands',
  pointer: '/commands',
  description: 'Its one-word commands, with commas between them',
  parseText: splitList,
}

export const OBJECT_DESIGN: Option[] = [
  OBJECT_SIZE,
  {
    name: 'essence',
    pointer: '/essence',
    description: 'The essence that animates it',
    isRequired: true,
    choices: ['arcane', 'elemental', 'natural'],
  },
  OBJECT_COMMANDS,
  {
    name: 'movement',
    pointer: '/movement',
    description: 'How it moves',
    choices: ['ground', 'carried', 'hover', 'fly'],
  },
]

export const ADEPT_SKILLS: Option[] = [
  defineInteger('mechanician', '/adept/mechanician', "The adept's rank as a mechanician"),
  defineInteger('philosopher', '/adept/philosopher', "The adept's rank as a philosopher"),
]
