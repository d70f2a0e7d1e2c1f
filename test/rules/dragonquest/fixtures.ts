import { captureDomainError } from '../../support/invariants.ts'
import { createRuleContext, createFixedDice } from '../../support/rules.ts'

export const IRON = { type: 'iron', height: 6, rank: 10, creator: 'Mira' }
export const CLAY = { type: 'clay', height: 6, rank: 0, creator: 'Mira' }
export const WOOD = { type: 'wood', height: 6, rank: 8, creator: 'Mira' }

export const createAttunements = (kind, ...names) => names.map((name) => ({ name, kind }))

export const FLESH = {
  rank: 5,
  donors: [
    {
      name: 'Ogre',
      stats: { PS: 30, MD: 10, AG: 9, EN: 28, FT: 30, PB: 4 },
      parts: ['muscles', 'Internal organs'],
      weaponRanks: { mace: 4 },
    },
    {
      name: 'Troll',
      stats: { PS: 35, MD: 12, AG: 12, EN: 41, FT: 50, PB: 2, NA: 5 },
      parts: ['muscle', 'skin', 'Claws'],
      naturalWeapons: [{ name: 'Claws', part: 'claws', baseChance: 50 }],
      talents: [{ name: 'Dark sight', part: 'eyes' }],
    },
    {
      name: 'Human',
      stats: { PS: 12, MD: 19, AG: 20, EN: 10, FT: 19, WP: 16, PC: 9, PB: 15 },
      parts: ['brain'],
      weaponRanks: { Dagger: 7, 'Hand & a half': 1 },
    },
    { name: 'Horse', stats: { EN: 20, FT: 61 }, parts: ['lungs'] },
    {
      name: 'Basilisk',
      stats: { PC: 14 },
      parts: ['eyes'],
      talents: [{ name: 'Petrifying gaze', part: 'Eye' }],
    },
  ],
}

export function performRoll(roll, input, faces, houseRules?) {
  return roll.performRoll(
    input,
    createRuleContext(roll.system, houseRules),
    createFixedDice(...faces),
  )
}

export function computeOdds(roll, input, houseRules?) {
  return roll.odds.calculate(input, createRuleContext(roll.system, houseRules))
}

export const D100_FACES = Array.from({ length: 100 }, (_, index) => index + 1)

export const buildRolledConstruct = (roll, input, faces) =>
  roll.creates.buildConstruct(input, performRoll(roll, input, faces), roll.system.tables, 'Sender')

export const getRejectionCode = (golem, action) =>
  captureDomainError(() => golem.applyAction(action)).code

export const applyDamage = (golem, amount, options?) =>
  golem.applyAction({ type: 'damage', amount, ...options })

export const ENDURANCE = { track: 'endurance' }
