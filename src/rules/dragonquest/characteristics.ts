import { Type, type TOptional, type TSchema } from 'typebox'
import { buildRecord } from '../../common/records.ts'
import { MAX_LIST_ITEMS, defineInteger, defineText } from '../../common/schema.ts'

/** The characteristics that grow with a Binder golem's height and rank. */
export const PHYSICAL = ['PS', 'MD', 'AG', 'EN', 'FT'] as const
export type Physical = (typeof PHYSICAL)[number]

const FULL_NAMES = {
  PS: 'Physical Strength',
  MD: 'Manual Dexterity',
  AG: 'Agility',
  MA: 'Magical Aptitude',
  EN: 'Endurance',
  FT: 'Fatigue',
  WP: 'Willpower',
  PC: 'Perception',
  PB: 'Physical Beauty',
  TMR: 'Tactical Movement Rate',
  NA: 'Natural Armour',
}
export type Characteristic = keyof typeof FULL_NAMES
export const CHARACTERISTICS = Object.keys(FULL_NAMES) as Characteristic[]

export const MAX_MAGIC_RANK = 20
const MAX_SKILL_RANK = 10
export const MAX_SCORE = 1000

export const defineMagicRank = (description?: string): Type.TInteger =>
  defineInteger(0, MAX_MAGIC_RANK, description)
export const defineSkillRank = (description?: string): Type.TInteger =>
  defineInteger(0, MAX_SKILL_RANK, description)
export const defineScore = (description?: string): Type.TInteger =>
  defineInteger(0, MAX_SCORE, description)

/** A field for every characteristic, described by its full name. */
export function defineCharacteristics<T extends TSchema>(
  defineSchema: (description: string) => T,
): Record<Characteristic, T> {
  return buildRecord(CHARACTERISTICS, (key) => defineSchema(`${FULL_NAMES[key]}.`))
}

export function defineOptionalCharacteristics(
  minimum: number,
  maximum: number,
): Record<Characteristic, TOptional<Type.TInteger>> {
  return defineCharacteristics((description) =>
    Type.Optional(defineInteger(minimum, maximum, description)),
  )
}

/** A map from a name (of a skill, weapon or ritual, for example) to a rank. */
export function defineRankMap(
  rank: Type.TInteger,
  description: string,
): Type.TUnsafe<Record<string, number>> {
  return Type.Unsafe({
    type: 'object',
    propertyNames: defineText(),
    additionalProperties: rank,
    maxProperties: MAX_LIST_ITEMS,
    description,
  })
}
