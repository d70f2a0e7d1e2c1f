import { Type, type Static } from 'typebox'
import {
  defineEnum,
  defineInteger,
  defineStrictObject,
  defineText,
} from '../../../common/schema.ts'

export const WEAPON_CONDITIONS = ['shattered', 'broken', 'damaged'] as const
type WeaponCondition = (typeof WEAPON_CONDITIONS)[number]

export const FumbleRow = defineStrictObject({
  from: defineInteger(1, 100, 'The row runs from this roll up to the next row.'),
  text: defineText('For the GM to apply.', 500),
  weaponCondition: Type.Optional(defineEnum(WEAPON_CONDITIONS)),
})
export type FumbleRow = Static<typeof FumbleRow>

type PrintedRow = [from: number, text: string, weaponCondition?: WeaponCondition]

function buildFumbleTable(rows: PrintedRow[]): Record<string, FumbleRow> {
  return Object.fromEntries(
    rows.map(([from, text, weaponCondition]) => [
      `roll-${from}`,
      { from, text, ...(weaponCondition && { weaponCondition }) },
    ]),
  )
}

/** One row for each `[from, multiple]`: a result that the table repeats with harder checks. */
function listCheckRows(
  characteristic: string,
  consequence: string,
  ...checks: [from: number, multiple: number][]
): PrintedRow[] {
  return checks.map(([from, multiple]) => [
    from,
    `Unless it rolls ${multiple} × ${characteristic}, ${consequence}`,
  ])
}

const SHATTERED = 'The weapon shatters, and loses any spell'
const BROKEN = 'The weapon breaks, and loses any spell'
const DAMAGED =
  'The weapon is damaged: 1-2 less damage and up to 20 less chance until it is repaired'
const NO_ATTACK = 'it cannot attack or cast through the next pulse'
const TWINGE = 'It loses d10 FT, less its rank in the weapon'
const SNAPPED = 'The string snaps'

/** §52.4. */
export const weaponFumbles = buildFumbleTable([
  [1, SHATTERED, 'shattered'],
  [
    10,
    `${SHATTERED}. The attacker rolls for a grievous injury, and ignores a result over 13`,
    'shattered',
  ],
  [11, `${SHATTERED}. The attacker and its opponents each lose 1 EN`, 'shattered'],
  [13, 'It strikes its own EN for the minimum damage'],
  [14, 'It makes a strike check against the nearest other figure in reach'],
  [17, 'It loses 1 EN'],
  [19, 'It loses 2 EN'],
  [20, 'The weapon is flung, and attacks a random figure at its base chance plus its bonuses'],
  ...listCheckRows('MD', 'the weapon flies 2-3 hexes', [21, 3], [81, 3], [84, 2], [87, 1]),
  ...listCheckRows('MD', 'it drops the weapon', [27, 3], [83, 3], [86, 2], [89, 1]),
  [29, `The weapon catches in its own gear. Unless it prepares another, ${NO_ATTACK}`],
  [30, 'It lunges into a forward hex, or into close combat, and chooses its facing on 3 × AG'],
  ...listCheckRows(
    'AG',
    'it takes no offensive action through the next pulse',
    [31, 3],
    [34, 2],
    [37, 1],
  ),
  ...listCheckRows('AG', 'it falls prone', [33, 3], [36, 2], [39, 1]),
  [40, BROKEN, 'broken'],
  [41, DAMAGED, 'damaged'],
  ...listCheckRows('EN', NO_ATTACK, [50, 3]),
  ...listCheckRows('EN', 'it loses 2 FT', [51, 3], [54, 2], [57, 1]),
  ...listCheckRows('EN', 'it loses 2 FT, and half its TMR until healed', [53, 3], [56, 2], [59, 1]),
  ...listCheckRows(
    'PS',
    "it loses a class A or B melee weapon in the target's non-magical shield, if any",
    [60, 1],
  ),
  ...listCheckRows('PS', "it loses a melee weapon in the target's gear", [61, 3], [64, 2], [67, 1]),
  ...listCheckRows('PS', 'the weapon sticks in the scenery', [63, 3], [66, 2], [69, 1]),
  [70, 'The weapon shatters, unless it is innately magical or has a weaponsmith rank of 1 or more'],
  [
    71,
    'Unless it is innately magical or a d10 is under its weaponsmith rank, the weapon breaks. A failure by 5 shatters it',
  ],
  [74, TWINGE],
  [78, `${TWINGE}, and cannot attack or cast for the rest of the pulse`],
  [80, 'It loses hold of the weapon, and may empty its other hand to catch it on 3 × MD'],
  [90, BROKEN, 'broken'],
  [91, DAMAGED, 'damaged'],
  [
    100,
    'Its engaged opponents neither attack nor cast as their next action, and it may run from them first',
  ],
])

/** §52.3. */
export const bowFumbles = buildFumbleTable([
  [1, `${SNAPPED}, and the attacker loses 2 EN`],
  [13, `${SNAPPED}, and the attacker loses 2 EN and the sight of one eye for 3 weeks`],
  [14, SNAPPED],
  [
    30,
    "The missile attacks a random ally ahead, at the weapon's base chance plus its bonuses plus 30",
  ],
  [31, 'The missile flies wide'],
  [34, 'It loses 1 EN'],
  [37, 'It loses 2 EN'],
  [40, 'It drops the missile'],
  [60, SNAPPED],
  [100, `${SNAPPED}, and the attacker loses 2 EN`],
])

/** §52.2. */
export const unarmedFumbles: Record<WeaponCondition, string> = {
  shattered: 'It loses 2 EN, and the limb is useless in combat until healed',
  broken:
    'It loses 2 FT. Until healed, each hit with the limb does 2 less damage and costs it 2 FT',
  damaged: 'It loses 2 FT',
}
