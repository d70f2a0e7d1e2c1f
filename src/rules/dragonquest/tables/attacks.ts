/** The tables that resolve an attack. They are not part of `combat`, which sheets embed. */
import type { Static } from 'typebox'
import { buildRecord } from '../../../common/records.ts'
import {
  defineInteger,
  defineList,
  defineStrictObject,
  defineTable,
  defineText,
} from '../../../common/schema.ts'
import {
  bowFumbles,
  FumbleRow,
  unarmedFumbles,
  WEAPON_CONDITIONS,
  weaponFumbles,
} from './fumbles.ts'
import { injuries, InjuryRow } from './injuries.ts'
import { Situation, situations } from './situations.ts'
import { WEAPON_CLASSES } from './weapons.ts'

export const AttackTables = defineStrictObject({
  situations: defineTable(Situation),
  closeChancePerPS: defineInteger(
    0,
    20,
    "In close combat, for each point of PS over the target's.",
  ),
  meleeOnlyShieldIds: defineList(defineText(), 'The shields that do not stop a ranged attack.'),
  injuryRolls: defineStrictObject(
    buildRecord(WEAPON_CLASSES, () =>
      defineStrictObject({ from: defineInteger(1, 100), to: defineInteger(1, 100) }),
    ),
    'The rolls on `injuries` that count, by weapon class.',
  ),
  injuries: defineTable(InjuryRow),
  armourLostToInjury: defineInteger(
    0,
    100,
    'The protection that worn armour loses to a grievous injury. NA is unaffected.',
  ),
  fumbles: defineStrictObject({
    initiativeLost: defineInteger(0, 100),
    hitsOverChance: defineInteger(
      0,
      1000,
      'If the chance exceeds this, a fumble whose row has a `weaponCondition` also hits.',
    ),
    weapons: defineTable(FumbleRow),
    bows: defineTable(FumbleRow),
    bowIds: defineList(defineText(), 'The weapons that fumble on `bows`.'),
    unarmed: defineStrictObject(
      buildRecord(WEAPON_CONDITIONS, () => defineText(undefined, 500)),
      'What each `weaponCondition` means in unarmed combat.',
    ),
  }),
})
export type AttackTables = Static<typeof AttackTables>

export const attacks: AttackTables = {
  situations,
  closeChancePerPS: 1,
  meleeOnlyShieldIds: ['main-gauche'],
  injuryRolls: { A: { from: 1, to: 20 }, B: { from: 21, to: 80 }, C: { from: 70, to: 100 } },
  injuries,
  armourLostToInjury: 2,
  fumbles: {
    initiativeLost: 10,
    hitsOverChance: 100,
    weapons: weaponFumbles,
    bows: bowFumbles,
    bowIds: [
      'self-bow',
      'short-bow',
      'long-bow',
      'composite-bow',
      'giant-bow',
      'crossbow',
      'heavy-crossbow',
    ],
    unarmed: unarmedFumbles,
  },
}
