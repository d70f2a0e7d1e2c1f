/** Validates an attack and computes its figures, before any die is rolled. */
import { createConflictError } from '../../../common/domain-error.ts'
import { readName } from '../../../common/names.ts'
import { citeCell, type BreakdownBuilder, type Step } from '../../calculation-trace.ts'
import { formatLabel } from '../../card.ts'
import { formatDice, type DiceExpression } from '../../dice-notation.ts'
import { listEffectSteps } from '../../effects.ts'
import type { ConstructData } from '../../kind.ts'
import type { AttackTarget, OddsContext } from '../../action-types.ts'
import { computeAbilityModifier } from '../combat.ts'
import { listArmorClassSteps } from '../effective-sheet.ts'
import type { Element } from '../energy.ts'
import type { CustomConstruct } from '../schemas.ts'
import type { Situation } from '../tables-schema.ts'
import { parseWeaponDamage, SLAM } from '../weapon-input.ts'
import { countOutcomes, FACE_PAIR_COUNT, type AttackCheck } from './classify.ts'
import type { AttackFigures, AttackInput, Outcome } from './schemas.ts'
import { resolveWeapon } from './weapon.ts'

type Context = OddsContext<CustomConstruct>

interface PreparedAttack {
  figures: AttackFigures
  check: AttackCheck
  outcomeCounts: Record<Outcome, number>
  damageByOutcome: Record<Exclude<Outcome, 'miss'>, DiceExpression>
  extraDamage: { element: Element; expression: DiceExpression }[]
}

function isCustomConstruct(
  target: AttackTarget | undefined,
): target is AttackTarget & ConstructData<CustomConstruct> {
  return target?.sheet.kind === 'custom-construct'
}

function addSavedArmorClass(
  { target }: Context,
  situations: Situation[],
  armorClass: BreakdownBuilder,
): void {
  if (!isCustomConstruct(target)) throw new Error('`context.target` must be a custom construct')
  if (target.state.status === 'destroyed') {
    const detail = `The target, ${target.name}, has \`status\` "destroyed". Choose another \`target\`.`
    throw createConflictError('destroyed', detail)
  }
  const { sheet, state } = target
  const variant = situations.some((row) => row.targetDexterity) ? 'flatFooted' : 'normal'
  armorClass.add(variant === 'normal' ? 'AC' : 'Flat-footed AC', sheet.armorClass[variant])
  armorClass.addSteps(listArmorClassSteps(state, variant))
  if (situations.some(({ targetDexterity }) => targetDexterity === 'zero')) {
    // The flat-footed AC already includes a Dexterity penalty.
    const penalty = Math.min(0, computeAbilityModifier(sheet.abilities.dex))
    armorClass.addIfNonZero('Dexterity 0', computeAbilityModifier(0) - penalty)
  }
}

function multiplyDice({ terms, constant }: DiceExpression, multiplier: number): DiceExpression {
  return {
    terms: Array.from({ length: multiplier }, () => terms).flat(),
    constant: constant * multiplier,
  }
}

export function prepareAttack(context: Context, input: AttackInput): PreparedAttack {
  const { state, tables, trace } = context
  const modifiers: Step[] = []
  const damageModifiers: Step[] = []
  const armorClassModifiers: Step[] = []
  const bonus = trace.startBreakdown('bonus', modifiers)
  const damageBonus = trace.createDetachedTrace().startBreakdown('damageBonus', damageModifiers)
  const armorClass = trace.startBreakdown('armorClass', armorClassModifiers)

  const weapon = resolveWeapon(context, input.weapon ?? SLAM, { bonus, damageBonus })
  bonus.addSteps(listEffectSteps(state.effects, 'attack', weapon.name))
  damageBonus.addSteps(listEffectSteps(state.effects, 'damage', weapon.name))
  const situations = new Map(
    input.situations?.map((text, index) => {
      const { id, row } = readName(text, tables.situations, 'situation', `/situations/${index}`)
      return [id, row]
    }),
  )
  const { target } = input
  if ('ac' in target) armorClass.add('AC', target.ac)
  else addSavedArmorClass(context, [...situations.values()], armorClass)

  const column = weapon.ranged ? 'ranged' : 'melee'
  for (const [id, row] of situations) {
    trace.citeRulings('situations')
    const breakdown = row.modifies === 'attack' ? bonus : armorClass
    breakdown.add(formatLabel(id), row[column], citeCell(row, column))
  }
  bonus.addIfNonZero('Modifier', input.modifier)

  const { threat = tables.attack.threat, multiplier = tables.attack.multiplier } = weapon
  const allowsCriticals = 'ac' in target && !target.immuneToCriticals
  trace.citeRulings('criticals')
  const totals = { bonus: bonus.total, armorClass: armorClass.total }
  const check = { ...totals, threat: allowsCriticals ? threat : undefined }
  const outcomeCounts = countOutcomes(check)
  const damage = { terms: weapon.terms, constant: damageBonus.total }
  return {
    figures: {
      weapon: weapon.name,
      chance: (100 * (FACE_PAIR_COUNT - outcomeCounts.miss)) / FACE_PAIR_COUNT,
      ...totals,
      damageDice: formatDice(damage),
      modifiers,
      armorClassModifiers,
      damageModifiers,
    },
    check,
    outcomeCounts,
    damageByOutcome: { hit: damage, critical: multiplyDice(damage, multiplier) },
    extraDamage: (weapon.extraDamage ?? []).map(({ amount, element }) => ({
      element,
      expression: parseWeaponDamage(amount),
    })),
  }
}
