/** Seeded random design generators for each kind. */
import { KINDS } from '../../src/rules/catalog.ts'
import { createSeededDie } from '../../src/rules/dice.ts'

const rollDie = createSeededDie('bench')
const pickInteger = (min, max) => min + rollDie(max - min + 1) - 1
const pickOption = (...options) => options[rollDie(options.length) - 1]
const fleshExample = KINDS.find(({ id }) => id === 'flesh-golem').example

export const DESIGNS = {
  'binder-golem': () => ({
    type: pickOption('clay', 'Iron', 'stone', 'wood'),
    height: pickOption(pickInteger(5, 9), `${pickInteger(5, 8)}'${pickInteger(1, 11)}"`),
    rank: pickInteger(1, 20),
    ...pickOption(
      {},
      { craftRank: pickInteger(0, 10) },
      { weapons: [{ name: pickOption('Mace', 'great axe') }] },
    ),
  }),
  'flesh-golem': () => ({
    rank: pickInteger(0, 20),
    donors: fleshExample.donors.map((donor) => ({
      ...donor,
      stats: { ...donor.stats, PS: pickInteger(5, 40) },
    })),
  }),
  'animated-object': () => ({
    size: pickOption('tiny', 'Small', 'large', 'huge'),
    rank: pickInteger(1, 5),
    essence: pickOption('arcane', 'natural'),
    commands: ['follow', 'protect', 'attack', 'flee'].slice(pickInteger(0, 4)),
  }),
  'custom-construct': () => ({
    size: pickOption('tiny', 'small', 'Medium', 'large'),
    material: pickOption('iron', 'wood', 'animal bone', 'marble'),
    hitDice: pickInteger(2, 6),
    ...pickOption({}, { secondMaterial: pickOption('silver', 'darkwood') }),
  }),
}
