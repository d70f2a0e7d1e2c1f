import { Type } from 'typebox'
import { createConflictError, createInvalidFieldError } from '../../../common/domain-error.ts'
import { defineErrorCode } from '../../../common/error-codes.ts'
import { readName, type NamedRow, findName } from '../../../common/names.ts'
import { defineStrictObject, defineText } from '../../../common/schema.ts'
import { formatLabel } from '../../card.ts'
import type { Action, ActionContext, ActionOutcome } from '../../action-types.ts'
import { assertHasCombat, listDesignWeaponIds } from '../combat.ts'
import type { GolemRules, GolemTypes } from '../golem-rules.ts'
import { isBlockedByShield } from './figures.ts'
import { createEquippedShield, replaceLoadout, type Loadout } from './state.ts'

const ALREADY_EQUIPPED = defineErrorCode('conflict', 'already-equipped')
const NOT_EQUIPPED = defineErrorCode('conflict', 'not-equipped')
const BUILT_IN = defineErrorCode('conflict', 'built-in')

const EquipmentInput = defineStrictObject({
  weapon: Type.Optional(defineText('A row of the `weapons` table, such as `mace`.')),
  shield: Type.Optional(defineText('A row of the `shields` table, such as `buckler` or `kite`.')),
})

const UnequipInput = defineStrictObject({
  ...EquipmentInput.properties,
  shield: Type.Optional(
    Type.Union([defineText(), Type.Boolean()], { description: 'The name of its shield, or true.' }),
  ),
})

type GolemContext = ActionContext<GolemTypes>

interface LoadoutChange {
  loadout: Loadout
  /** The name of the weapon or shield. */
  label: string
}

const removeId = (ids: string[], id: string): string[] => ids.filter((other) => other !== id)

function getLoadout({ state }: GolemContext): Loadout {
  return state.equipment ?? { equipped: [], unequipped: [] }
}

/** The weapons that it has now, including built-in ones and those that its shield blocks. */
function listWeaponIds(context: GolemContext): string[] {
  const { equipped, unequipped } = getLoadout(context)
  const sheetIds = (context.sheet.combat?.attacks ?? [])
    .filter(({ weapon, builtIn }) => builtIn || !unequipped.includes(weapon))
    .map(({ weapon }) => weapon)
  return [...new Set([...sheetIds, ...equipped])]
}

/** Returns a hint if `text` belongs in the field other than `field`. */
function findFieldHint(
  { tables }: GolemContext,
  text: string,
  field: 'weapon' | 'shield',
): string | undefined {
  const otherField = field === 'weapon' ? 'shield' : 'weapon'
  const id = findName<string>(text, tables[`${otherField}s`])
  return id && `"${text}" is a ${otherField}: give it as \`${otherField}\`.`
}

/** `storedIds` remain valid after house rules remove their rows from the tables. */
function readStoredId(
  context: GolemContext,
  text: string,
  storedIds: string[],
  field: 'weapon' | 'shield',
): string {
  const storedRows = Object.fromEntries(storedIds.map((id) => [id, {}]))
  const rows = { ...storedRows, ...context.tables[`${field}s`] }
  const hint = findFieldHint(context, text, field)
  return readName<string, NamedRow>(text, rows, field, `/${field}`, hint).id
}

/** Returns the id that `text` matches among the golem's weapons and `extraIds`. */
export function readCarriedWeapon(
  context: GolemContext,
  text: string,
  extraIds: string[] = [],
): string {
  const weaponIds = [...new Set([...listWeaponIds(context), ...extraIds])]
  const id = readStoredId(context, text, weaponIds, 'weapon')
  if (weaponIds.includes(id)) return id
  const detail = `\`weapon\` (${id}) is not among ${context.name}'s weapons: ${weaponIds.join(', ') || 'none'}.`
  throw createConflictError(NOT_EQUIPPED, detail)
}

function equipWeapon(context: GolemContext, loadout: Loadout, text: string): LoadoutChange {
  const { name, sheet, tables } = context
  const { id, row } = readName(
    text,
    tables.weapons,
    'weapon',
    '/weapon',
    findFieldHint(context, text, 'weapon'),
  )
  const isInDesign =
    listDesignWeaponIds(context.design).includes(id) ||
    sheet.combat?.attacks.some(({ weapon, builtIn }) => builtIn && weapon === id)
  if (loadout.equipped.includes(id) || (isInDesign && !loadout.unequipped.includes(id)))
    throw createConflictError(ALREADY_EQUIPPED, `${name} already has \`weapon\` (${id}).`)
  const equipped = isInDesign ? loadout.equipped : [...loadout.equipped, id]
  return {
    loadout: { ...loadout, equipped, unequipped: removeId(loadout.unequipped, id) },
    label: row.name,
  }
}

function equipShield(context: GolemContext, loadout: Loadout, text: string): LoadoutChange {
  const { name, tables } = context
  const { id, row } = readName(
    text,
    tables.shields,
    'shield',
    '/shield',
    findFieldHint(context, text, 'shield'),
  )
  const { shield } = loadout
  if (shield?.id === id)
    throw createConflictError(ALREADY_EQUIPPED, `${name} already has \`shield\` (${id}).`)
  return {
    loadout: { ...loadout, shield: createEquippedShield(id, row) },
    label: shield ? `${row.name} in place of ${shield.name}` : row.name,
  }
}

function unequipWeapon(context: GolemContext, loadout: Loadout, text: string): LoadoutChange {
  const { equipped, unequipped } = loadout
  const id = readCarriedWeapon(context, text)
  const sheetAttack = context.sheet.combat?.attacks.find(
    ({ weapon, builtIn }) => weapon === id && !builtIn && !unequipped.includes(id),
  )
  if (!sheetAttack && !equipped.includes(id)) {
    const detail = `\`weapon\` (${id}) is built into ${context.name}, and cannot be unequipped.`
    throw createConflictError(BUILT_IN, detail)
  }
  return {
    loadout: {
      ...loadout,
      equipped: removeId(equipped, id),
      unequipped: sheetAttack ? [...unequipped, id] : unequipped,
    },
    label: sheetAttack?.name ?? formatLabel(id),
  }
}

function unequipShield(context: GolemContext, loadout: Loadout, text: string): LoadoutChange {
  const { shield } = loadout
  const id = readStoredId(context, text, shield ? [shield.id] : [], 'shield')
  if (shield?.id === id) return { loadout: { ...loadout, shield: undefined }, label: shield.name }
  const detail = `\`shield\` (${id}) is not equipped. ${context.name}'s shield is: ${shield?.id ?? 'none'}.`
  throw createConflictError(NOT_EQUIPPED, detail)
}

function getShieldId({ name, state }: GolemContext): string {
  const shield = state.equipment?.shield
  if (shield) return shield.id
  throw createConflictError(NOT_EQUIPPED, `${name} has no \`shield\` to remove.`)
}

/** Returns `; its shield prevents attacks with Great axe`, or an empty string. */
function formatBlockedWeapons(context: GolemContext): string {
  const { sheet, state } = context
  const blockedIds = listWeaponIds(context).filter((weapon) => {
    const builtIn = !!sheet.combat?.attacks.some((row) => row.weapon === weapon && row.builtIn)
    return state.equipment && isBlockedByShield({ weapon, builtIn }, state.equipment)
  })
  if (blockedIds.length === 0) return ''
  return `; its shield prevents attacks with ${blockedIds.map(formatLabel).join(', ')}`
}

/** Returns the actions `equip` and `unequip`. */
export function createEquipmentActions<S extends GolemTypes>(rules: GolemRules<S>): Action<S>[] {
  type ChangeLoadout = (context: GolemContext, loadout: Loadout, text: string) => LoadoutChange

  function applyChanges(
    context: ActionContext<S>,
    verb: string,
    requests: [text: string | undefined, changeLoadout: ChangeLoadout][],
  ): ActionOutcome<S> {
    const { name, sheet, tables, trace } = context
    let loadout = getLoadout(context)
    const labels: string[] = []
    for (const [text, changeLoadout] of requests) {
      if (text === undefined) continue
      const change = changeLoadout(context, loadout, text)
      loadout = change.loadout
      labels.push(change.label)
    }
    if (labels.length === 0)
      throw createInvalidFieldError('/weapon', 'Either `weapon` or `shield` is required.')
    trace.citeRulings('equipment')
    if (loadout.shield) trace.citeRulings('shields', 'hands')
    const state = rules.normalizeState(
      sheet,
      replaceLoadout<S['state']>(context.state, loadout, sheet.combat, tables),
    )
    const note = formatBlockedWeapons({ ...context, state })
    return { state, summary: `${name} ${verb} ${labels.join(' and ')}${note}` }
  }

  const equipAction: Action<S, typeof EquipmentInput> = {
    type: 'equip',
    description: 'Gives it a weapon, a shield or both. A shield replaces the one that it has.',
    input: EquipmentInput,
    example: { weapon: 'mace' },
    apply(context, { weapon, shield }) {
      rules.assertAlive(context)
      assertHasCombat(context.name, context.sheet.combat)
      return applyChanges(context, 'equipped', [
        [weapon, equipWeapon],
        [shield, equipShield],
      ])
    },
  }
  const unequipAction: Action<S, typeof UnequipInput> = {
    type: 'unequip',
    description: 'Takes away a weapon that is not built in, its shield or both.',
    input: UnequipInput,
    example: { weapon: 'mace' },
    apply: (context, { weapon, shield }) =>
      applyChanges(context, 'unequipped', [
        [weapon, unequipWeapon],
        [shield === true ? getShieldId(context) : shield || undefined, unequipShield],
      ]),
  }
  return [equipAction, unequipAction]
}
