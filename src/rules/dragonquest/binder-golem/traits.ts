import type { Trait } from '../../kind.ts'
import { UNARMED } from '../tables/weapons.ts'
import type { ResolvedDesign } from './stats.ts'

const createTrait = (id: string, text: string): Trait => ({ id, text })

const COMMON_TRAITS = [
  createTrait(
    'unliving',
    'Immune to bleeding, stun, sleep and charm. It is repaired, never healed.',
  ),
  createTrait(
    'obedient',
    "Follows the intent of its master's own spoken orders; else it only defends itself.",
  ),
  createTrait(
    'animal-mind',
    'Where its orders fail, it acts like its animal, but puts obeying before surviving.',
  ),
  createTrait('simple-fighter', 'Does not evade or try special manoeuvres unless possessed.'),
  createTrait('weathers', 'Decays as its material does, unless preserved by other magic.'),
]
const DORMANT_ABILITIES = createTrait(
  'dormant-abilities',
  'Only a possessing adept can use its attuned skills and magic, though a skill helps it grasp related orders.',
)
const LIMITED_SPEECH = createTrait(
  'parrot',
  'Answers simple questions and repeats short messages, but cannot translate.',
)
const WEAPON_MAGIC = createTrait(
  'weapon-magic',
  'The GM decides whether its own body counts as a magic weapon. Each built-in weapon needs its own weapon spell, and fists gain nothing from one.',
)
const GIANT_WEAPON = createTrait(
  'giant-weapon',
  'The GM decides whether it can wield a giant weapon.',
)
const ENCHANTED = createTrait(
  'enchanted-material',
  'Its material has held magic, so the GM may give it a boon, or turn it hostile.',
)
const INSTANT = createTrait(
  'instant',
  'Takes orders from the pulse after it forms. When it collapses, its materials try to go back as they were.',
)

export function listTraits({ design, type }: ResolvedDesign): Trait[] {
  const { attunements = [], weapons = [], instant } = design
  const conditionalTraits = [
    attunements.some(({ kind }) => kind !== 'weapon' && kind !== 'language') && DORMANT_ABILITIES,
    attunements.some(({ kind }) => kind === 'language') && LIMITED_SPEECH,
    (weapons.some(({ builtIn }) => builtIn) || attunements.some(({ name }) => name === UNARMED)) &&
      WEAPON_MAGIC,
    [...weapons, ...attunements].some(({ name }) => name.startsWith('giant-')) && GIANT_WEAPON,
    design.disguise && type.disguise && createTrait('disguise', type.disguise.text),
    design.enchantedMaterial && ENCHANTED,
    instant && INSTANT,
    instant?.instinct &&
      createTrait(
        'instinct',
        `Driven, without discrimination, by one instinct: ${instant.instinct}.`,
      ),
  ]
  return [
    ...COMMON_TRAITS,
    ...Object.entries(type.traits ?? {}).map(([id, text]) => createTrait(id, text)),
    ...conditionalTraits.filter((trait) => typeof trait === 'object'),
  ]
}
