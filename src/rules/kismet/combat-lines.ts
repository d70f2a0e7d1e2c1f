/** The attacks, equipment and defences on a card, written as a statistics block has them. */
import { formatSigned } from '../../common/format.ts'
import { capitalizeFirstLetter } from '../card.ts'
import type { Sheet, State } from './schemas.ts'
import { D20 } from './tables-schema.ts'
import type { SheetAttack, Weapon } from './weapon-schemas.ts'

/** Example: `1d8+2/19–20/×3 plus 1d6 fire`. */
function formatDamage({
  damage,
  threat,
  multiplier,
  extraDamage = [],
}: SheetAttack | Weapon): string {
  const parts = [
    damage,
    threat && threat < D20 && `${threat}–${D20}`,
    multiplier && `×${multiplier}`,
  ]
  const extras = extraDamage.map(({ amount, element }) => `${amount} ${element}`)
  return [parts.filter(Boolean).join('/'), ...extras].join(' plus ')
}

/** Example: `2 × +14 melee (2d10+7)`. */
export function formatAttack(attack: SheetAttack): string {
  const { count = 1, bonus, ranged } = attack
  const prefix = count > 1 ? `${count} × ` : ''
  return `${prefix}${formatSigned(bonus)} ${ranged ? 'ranged' : 'melee'} (${formatDamage(attack)})`
}

function formatWeapon(weapon: Weapon): string {
  const details = [
    formatDamage(weapon),
    weapon.enhancement && `enhancement ${formatSigned(weapon.enhancement)}`,
    weapon.ranged && 'ranged',
    weapon.twoHanded && 'two-handed',
    !weapon.proficient && 'not proficient',
  ]
  return `Weapon: ${weapon.name} (${details.filter(Boolean).join(', ')})`
}

export function formatEquipmentLines({ weapons = [], shield }: State): string[] {
  const shieldLines = shield
    ? [`${capitalizeFirstLetter(shield.name ?? 'shield')}: AC ${formatSigned(shield.bonus)}`]
    : []
  return [...weapons.map(formatWeapon), ...shieldLines]
}

export function formatDefenceLines(sheet: Sheet): string[] {
  const { damageReduction, resistances = {}, immunities = [], weaknesses = [] } = sheet
  return [
    ...(damageReduction ? [`Damage reduction ${damageReduction}`] : []),
    ...Object.entries(resistances).map(([element, points]) => `Resists ${element} ${points}`),
    ...immunities.map((element) => `Immune to ${element}`),
    ...weaknesses.map((element) => `Weak to ${element}`),
  ]
}
