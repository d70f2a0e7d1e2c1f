import { Type, type Static } from 'typebox'
import { defineInteger, defineStrictObject, defineText } from '../../../common/schema.ts'

export const InjuryRow = defineStrictObject({
  from: defineInteger(1, 100, 'The row runs from this roll up to the next row.'),
  name: defineText('What the target records as its injury.'),
  EN: defineInteger(0, 1000, 'Added to the hit.'),
  effects: Type.Optional(defineText('For the GM to apply.', 500)),
  bleeding: Type.Optional(defineText('For the GM to apply, if the target can bleed.')),
})
export type InjuryRow = Static<typeof InjuryRow>

type PrintedRow = [from: number, name: string, EN: number, effects?: string, bleeding?: string]

const formatBleeding = (track: 'FT' | 'EN', healerRank: number): string =>
  `1 ${track} a pulse, until a rank ${healerRank} Healer stops it`

const CRIPPLED_ARM = 'It drops what that hand holds, and the arm is useless for 2 months'
const JARRED_ARM = 'It drops what that hand holds, and the arm is useless for d10 pulses'
const SMASHED_HIP = 'It falls prone and cannot walk for 6 months, and then has -1 TMR and -2 AG'

/** §51. */
const printedRows: PrintedRow[] = [
  [1, 'Primary arm pierced', 1, undefined, formatBleeding('EN', 0)],
  [
    6,
    'Weapon tip in the secondary elbow',
    2,
    'The arm is useless until a rank 3 Healer removes the tip; +30 to infection',
  ],
  [8, 'Groin pierced', 3, '-2 TMR for 2 months; +30 to infection'],
  [
    9,
    'Secondary arm pierced',
    2,
    'It drops what that hand holds, and the arm is useless for a week',
  ],
  [11, 'Aorta severed', 0, 'It dies'],
  [
    12,
    'Stomach pierced',
    3,
    '-2 TMR for 2 months; stunned for the next pulse, if it can be; +20 to infection',
  ],
  [
    13,
    'Eye pierced',
    2,
    'On a d10, 1 kills it, 2-5 blinds the left eye and 6-10 the right: -1 MD, -2 PB, -4 PC and -30 to ranged attacks',
  ],
  [14, 'Viscera pierced', 3, '+30 to infection', formatBleeding('EN', 2)],
  [19, 'Thigh pierced', 1, '-1 TMR for 4 weeks'],
  [21, 'Chest cut', 2, '-1 TMR for 2 months; the attacker loses hold of the weapon'],
  [26, 'Secondary hand severed', 2, '-2 MD', formatBleeding('FT', 0)],
  [28, 'Primary hand severed', 2, '-2 MD', formatBleeding('FT', 0)],
  [31, 'Face cut', 0, '-4 PB permanently'],
  [35, 'Secondary arm severed', 5, '-2 MD and -1 AG', formatBleeding('FT', 1)],
  [36, 'Primary arm severed', 5, '-2 MD and -1 AG', formatBleeding('FT', 1)],
  [37, 'Eviscerated', 4, '+40 to infection', '1 FT a pulse, until it is unconscious'],
  [41, 'Ear severed', 2, '-2 PC'],
  [43, 'Cheek and jaw cut', 0, 'It must pass in the next pulse; +1 PB'],
  [44, 'Arm cut', 2, undefined, formatBleeding('FT', 1)],
  [
    51,
    'Hamstrung',
    4,
    'The left leg on a d10 of 1-4, otherwise the right. It falls prone and cannot stand unaided for 3 months; -3 AG permanently',
  ],
  [53, 'Primary arm crippled', 2, CRIPPLED_ARM],
  [61, 'Secondary arm crippled', 2, CRIPPLED_ARM],
  [
    68,
    'Neck and shoulder cut',
    4,
    `On a d10, 1-3 beheads it, 4-6 crushes the secondary collar bone and 7-10 the primary. ${CRIPPLED_ARM}`,
  ],
  [70, 'Concussion', 3, '-4 MD and AG for 3 days'],
  [75, 'Ribs broken', 5, '-3 MD and AG for 4 months; +10 to infection'],
  [
    81,
    'Internal injuries',
    2,
    undefined,
    `${formatBleeding('FT', 2)} or the target is unconscious`,
  ],
  [85, 'Primary shoulder jarred', 2, JARRED_ARM],
  [88, 'Secondary shoulder jarred', 2, JARRED_ARM],
  [90, 'Right hip smashed', 5, SMASHED_HIP],
  [93, 'Left hip smashed', 5, SMASHED_HIP],
  [
    95,
    'Skull fractured',
    8,
    'It falls prone and unconscious, with -2 AG, MD and PC, and takes a year to recover',
  ],
  [
    98,
    'Pelvis crushed',
    7,
    'It falls prone, needs a WP check to stay conscious, and cannot move for d10 months',
  ],
]

export const injuries: Record<string, InjuryRow> = Object.fromEntries(
  printedRows.map(([from, name, EN, effects, bleeding]) => [
    name.toLowerCase().replaceAll(' ', '-'),
    { from, name, EN, ...(effects && { effects }), ...(bleeding && { bleeding }) },
  ]),
)
