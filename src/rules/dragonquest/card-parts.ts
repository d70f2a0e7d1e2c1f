import { buildField, formatEffectiveValue, type CardField, type CardSection } from '../card.ts'
import { formatNumber, formatSigned } from '../../common/format.ts'
import { CHARACTERISTICS, type Characteristic } from './characteristics.ts'
import type { Attack, Combat } from './combat.ts'
import { UNARMED } from './tables/weapons.ts'
import { getLethalEN, type Toughness } from './wounds.ts'

const UNRANKED = 'unranked'
const DAMAGE_FIGURES = [
  ['Damage', 'damageModifier'],
  ['Two-handed', 'twoHandedDamageModifier'],
  ['Thrown', 'thrownDamageModifier'],
] as const

/** A null `value` has no breakdown, so its field omits `breakdownPath`. */
function buildNumberField(
  name: string,
  value: number | null,
  breakdownPath: string,
  fullValue = value,
): CardField {
  if (value === null) return buildField(name, null)
  const text = formatEffectiveValue(formatNumber(value), formatNumber(fullValue ?? value))
  return buildField(name, text, breakdownPath)
}

export function buildCharacteristicFields(
  stats: Record<Characteristic, number | null>,
  fullStats = stats,
): CardField[] {
  return CHARACTERISTICS.map((key) =>
    buildNumberField(key, stats[key], `stats.${key}`, fullStats[key]),
  )
}

export function buildExperienceField(experience: number | null): CardField {
  return buildNumberField('Experience to next rank', experience, 'experienceToNextRank')
}

export function formatToughness(toughness: Toughness): string {
  const { knockOutOver, killOver } = toughness
  const [knockOut, kill] = [knockOutOver, killOver].map((threshold) => Math.floor(threshold) + 1)
  return `Dies at EN ${getLethalEN(toughness)}. While it has FT, one hit of ${knockOut} after armour knocks it out, and one of ${kill} kills it.`
}

export function formatDamage(modifier: number | null | undefined): string {
  return typeof modifier === 'number' ? `D${formatSigned(modifier)}` : 'by its contents'
}

type AttackGroup = NonNullable<CardSection['groups']>[number]

function buildAttackGroup(attack: Attack, fullAttack: Attack, path: string): AttackGroup {
  const buildFigure = (
    name: string,
    key: keyof Attack,
    format: (source: Attack) => string | number,
  ): CardField =>
    buildField(
      name,
      formatEffectiveValue(format(attack), format(fullAttack)),
      attack[key] === null ? undefined : `${path}.${key}`,
    )
  const damageFields = DAMAGE_FIGURES.filter(([, key]) => attack[key] !== undefined).map(
    ([name, key]) => buildFigure(name, key, (source) => formatDamage(source[key])),
  )
  const isBuiltInWeapon = attack.builtIn && attack.weapon !== UNARMED
  return {
    title: `${attack.name}${isBuiltInWeapon ? ' (built in)' : ''}`,
    fields: [
      attack.rank === null
        ? buildField('Rank', UNRANKED)
        : buildFigure('Rank', 'rank', ({ rank }) => rank ?? UNRANKED),
      buildFigure('Strike', 'strikeChance', ({ strikeChance }) => `${strikeChance}%`),
      ...damageFields,
      buildFigure('Initiative', 'initiative', ({ initiative }) => initiative),
      ...(attack.class ? [buildField('Class', attack.class)] : []),
    ],
  }
}

function formatAttack({ title, fields }: AttackGroup): string {
  const details = fields.map(({ name, value }) =>
    value === UNRANKED ? value : `${name.toLowerCase()} ${value}`,
  )
  return `${title}: ${details.join(', ')}`
}

export function buildCombatSection(combat: Combat, fullCombat = combat): CardSection {
  const buildCombatField = (name: string, key: Exclude<keyof Combat, 'attacks'>): CardField =>
    buildNumberField(name, combat[key], `combat.${key}`, fullCombat[key])
  const groups = combat.attacks.map((attack, index) => {
    const fullAttack = fullCombat.attacks.find(
      ({ weapon, builtIn }) => weapon === attack.weapon && builtIn === attack.builtIn,
    )
    return buildAttackGroup(attack, fullAttack ?? attack, `combat.attacks.${index}`)
  })
  return {
    title: 'Combat',
    fields: [
      buildCombatField('Defence', 'defence'),
      buildCombatField('Initiative', 'initiative'),
      buildCombatField('Magic resistance', 'magicResistance'),
    ],
    lines: groups.map(formatAttack),
    groups,
  }
}
