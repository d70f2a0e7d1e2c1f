/** The labels and units of the cells in a system's tables. */
import { formatCopper } from '../../common/format-units.ts'
import { formatNumber } from '../../common/format.ts'
import { formatCount, formatLabel, formatValue } from '../format.ts'
import { appendPointer, getAtPointer, getStringProperty, parsePointer } from '../json.ts'

/** The keys that do not read well when only split into words. */
const LABELS = new Map(
  Object.entries({
    aliases: 'Other names',
    bowIds: 'Bows',
    cha: 'Charisma',
    cpPerAbilityPoint: 'Price per ability point',
    cpPerFastHealing: 'Price per point of fast healing',
    cpPerHitDie: 'Price per hit die',
    cpPerHitPoint: 'Price per hit point',
    cpPerLb: 'Price per pound',
    cpPerNaturalArmor: 'Price per point of natural armour',
    dex: 'Dexterity',
    feet: 'Height',
    from: 'From roll',
    int: 'Intelligence',
    meleeOnlyShieldIds: 'Shields for melee only',
    str: 'Strength',
    to: 'To roll',
    wis: 'Wisdom',
  }),
)

/** A cell's unit is part of its key, or of the key of its group. The first match applies. */
const UNITS: [pointerPattern: RegExp, unit: string][] = [
  [/\/(\w+Percent|baseChance|chanceByRank\/\d|chancePer\w+|penaltyPerCommand)$/, '%'],
  [/\/cpPer\w+$/, 'cp'],
  [/\/(materialCost|savingPerRank|silver)$/, 'sp'],
  [/(Ft|Ft\/[a-z]+|\/feet|Feet|FeetPerRank)$/, 'ft'],
  [/Lb(\/(min|max|\d+))?$/, 'lb'],
  [/(\/hours|Hours|HoursPerRank)$/, 'hour'],
  [/\/minutes(Per\w+)?$/, 'minute'],
  [/Seconds(SavedPerRank)?$/, 'second'],
  [/\/weeks$/, 'week'],
]
const TIME_UNITS = ['hour', 'minute', 'second', 'week']

function findUnit(pointer: string): string | undefined {
  return UNITS.find(([pattern]) => pattern.test(pointer))?.[1]
}

/** The label of a table, a row or a cell. `tables` supplies the names of rows. */
export function formatNodeLabel(tables: object, pointer: string): string {
  const [key = '', parentKey] = parsePointer(pointer).toReversed()
  const name = getStringProperty(getAtPointer(tables, pointer), 'name')
  if (name) return name
  if (parentKey === 'chanceByRank') return `Rank ${key}`
  if (parentKey === 'heavyLoadLb') return `Strength ${key}`
  const label = LABELS.get(key) ?? formatLabel(key)
  const isCamelCase = /^[a-z]+[A-Z]/.test(key)
  return isCamelCase ? label.replace(/ (\(.+\)|ft|lb|percent)$/, '') : label
}

/** Formats `/golemTypes/iron/NA` as `Golem types › Iron › NA`. */
export function formatNodePath(tables: object, pointer: string): string {
  const keys = parsePointer(pointer)
  return keys
    .map((_key, index) =>
      formatNodeLabel(tables, keys.slice(0, index + 1).reduce(appendPointer, '')),
    )
    .join(' › ')
}

/** A field's label names the unit in which its value is typed. */
export function formatFieldLabel(tables: object, pointer: string): string {
  const label = formatNodeLabel(tables, pointer)
  const unit = findUnit(pointer)
  return unit && !TIME_UNITS.includes(unit) ? `${label} (${unit})` : label
}

export function formatCellValue(pointer: string, value: unknown): string {
  if (typeof value !== 'number') return formatValue(value)
  const unit = findUnit(pointer)
  if (!unit) return formatNumber(value)
  if (unit === 'cp') return formatCopper(value)
  if (TIME_UNITS.includes(unit)) return formatCount(value, unit)
  return `${formatNumber(value)}${unit === '%' ? '' : ' '}${unit}`
}
