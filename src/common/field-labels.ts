/** Converts the API's field names to words, for the text that people read. */
import { splitWords } from './format.ts'

/** The keys that do not read well when only split into words. An empty label omits its key. */
const LABELS = new Map(
  Object.entries({
    activeRemaining: 'time left',
    aliases: 'other names',
    armorAndAttack: 'armour and attack',
    armorClass: 'armour class',
    bowIds: 'bows',
    cha: 'Charisma',
    chanceByRank: 'chance at rank',
    changes: '',
    con: 'Constitution',
    cpPerAbilityPoint: 'copper per ability point',
    cpPerFastHealing: 'copper per point of fast healing',
    cpPerHitDie: 'copper per hit die',
    cpPerHitPoint: 'copper per hit point',
    cpPerLb: 'copper per pound',
    cpPerNaturalArmor: 'copper per point of natural armour',
    dex: 'Dexterity',
    externalId: 'external ID',
    gmNotes: "GM's notes",
    externalGmRole: "GM's role",
    hasWorkshop: 'workshop',
    heavyLoadLb: 'heavy load (lb) at Strength',
    imageUrl: 'picture',
    int: 'Intelligence',
    meleeOnlyShieldIds: 'shields for melee only',
    naturalArmor: 'natural armour',
    playersGiveDice: 'players roll their own dice',
    remaining: 'time left',
    state: '',
    stats: '',
    str: 'Strength',
    wis: 'Wisdom',
  }),
)

/** Formats `key` for the middle of a sentence. A key with a space is a GM's name, and is unchanged. */
export function formatFieldName(key: string): string {
  if (key.includes(' ')) return key
  return LABELS.get(key) ?? splitWords(key).replace(/ (ft|lb)$/, ' ($1)')
}
