import { appendPointer } from '../../common/domain-error.ts'
import { readName } from '../../common/names.ts'
import type { System, RuleContext } from '../system.ts'
import { HOUR } from '../units/duration.ts'
import { crafters } from './crafters.ts'
import { Tables, tables } from './tables.ts'

const rulings = {
  'success-table': {
    reading:
      "The base chance is the `baseChance` in the request. If the request has none, it comes from the campaign's house rules. If the house rules mark the size and rank with `X`, the attempt is forbidden even when the request has a `baseChance`.",
    reason:
      'The text refers to a table of chances that it does not include, and Golemworks does not invent one.',
  },
  'essence-count': {
    reading:
      'The number of essences listed for a size is a minimum. A design may use more, and each essence adds to the resistance. If neither the design nor the tables give a number, the resistance is unknown.',
    reason:
      'The text gives the resistance for each essence, but gives the number of essences only for the size Large.',
  },
  'roll-under': {
    reading:
      'An attempt succeeds if a d100 roll is less than or equal to the chance, which is limited to the range 0 to 100. The attempt uses up the day and the essences whether it succeeds or fails.',
    reason:
      'The text gives a percentage and allows one attempt a day, but it does not describe the roll or offer a refund.',
  },
  'explosion-size': {
    reading:
      'The damage of an explosion is a d12 multiplied by the position of the size in the list of sizes. For example, the multiplier is 1 for diminutive, 5 for large and 9 for colossal.',
    reason: 'The text multiplies the damage by the size, but gives the sizes no numbers.',
  },
  'missing-commands': {
    reading:
      'The object loses a quarter of all its commands, rounded up, and the basic commands count among them. Each lost command is chosen with a die that has one side for each remaining command, with the basic commands numbered first.',
    reason:
      'The text says how many commands are lost and that they are chosen at random. It does not say which commands can be lost or how to choose them.',
  },
  wild: {
    reading: 'A wild construct has no master and no commands, not even the basic ones.',
    reason:
      'The text leaves a wild construct with no objectives, and says that commands are the only intellect that a construct has.',
  },
  'lost-basics': {
    reading:
      'An object that lacks the `activate` command cannot be activated again after it powers down. An object that lacks the `deactivate` command powers down only when its running time is used up.',
    reason:
      'A failed animation can remove either command, and the text makes no exception to the need to power down.',
  },
  'fuel-rate': {
    reading:
      'Each component adds half an hour of running time, and fuel can raise the total above 24 hours. Time from fuel is used last. The hours that a rest grants are added to any time from fuel that remains.',
    reason:
      'The stated rate and two of the three examples give half an hour for each component, and only the clay golem example charges double. The limit of 24 hours applies only to rest.',
  },
  rest: {
    reading:
      'An uninterrupted rest of 3, 6 or 24 hours grants 8, 16 or 24 hours of running time. If the object has more hours left from an earlier rest, it keeps those instead. A new object starts active, with 24 hours.',
    reason:
      'A half rest lasts 3 to 4 hours, and a full rest lasts 6 to 8 hours. If the hours from several rests were added together, short rests could exceed the limit on long ones.',
  },
  'animation-project': {
    reading:
      'An attempt that is run as a project takes one day. A failure that still animates the object is not retried. After any other failure, a retry is assumed to have a new object if the old one was destroyed.',
    reason:
      'The text allows one attempt a day, and gives no price or time for making the object itself.',
  },
  'workshop-size': {
    reading:
      'An animator can animate objects up to the size given as `workshopSize`. A size that house rules add counts as larger than all of the printed sizes.',
    reason: 'The text requires a workspace on a scale with the project, but gives no dimensions.',
  },
  'hit-points': {
    reading:
      'An object that has hit points loses the whole `amount` of each hit, and is destroyed at 0 hit points. Repairs have no price and no daily limit.',
    reason:
      'The text gives no rules for hit points, armour or repairs, and does not say what a point of resistance does. Golemworks does not invent them.',
  },
}
export type Ruling = keyof typeof rulings

export type StrifeContext = RuleContext<Tables, Ruling>

export const system: System<Tables, Ruling> = {
  id: 'realm-of-strife',
  name: 'Realm of Strife',
  credits: [
    { work: 'Animation', by: 'The authors of Realm of Strife', url: 'https://realmofstrife.com' },
  ],
  tables,
  tablesSchema: Tables,
  checkTables({ itemSizes, sizes }) {
    for (const [id, { size }] of Object.entries(itemSizes)) {
      readName(size, sizes, 'size', `${appendPointer('/itemSizes', id)}/size`)
    }
  },
  getDurationUnits: ({ rests }) => ({
    halfrest: rests.half!.restHours * HOUR,
    fullrest: rests.full!.restHours * HOUR,
  }),
  crafters,
  rulings,
  exampleHouseRules: { sizes: { large: { chanceByRank: { 1: 'X', 3: 50 } } } },
}
