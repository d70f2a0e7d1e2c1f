import { Type, type Static } from 'typebox'
import { createConflictError } from '../../common/domain-error.ts'
import { defineErrorCode } from '../../common/error-codes.ts'
import { defineStrictObject, setSchemaTitle, defineNullable } from '../../common/schema.ts'
import { citeCell, type BreakdownBuilder } from '../calculation-trace.ts'
import type { RuleContext } from '../system.ts'
import type { Ruling } from './rulings.ts'
import type { Tables } from './tables/schema.ts'
import { UNARMED, WeaponClass, WeaponUse, type Weapon } from './tables/weapons.ts'

const Attack = setSchemaTitle(
  'GolemAttack',
  defineStrictObject({
    weapon: Type.String(),
    name: Type.String(),
    builtIn: Type.Boolean(),
    rank: defineNullable(Type.Integer(), 'Null when it is wielded unranked.'),
    strikeChance: Type.Integer({ minimum: 0 }),
    initiative: Type.Integer(),
    damageModifier: defineNullable(
      Type.Integer(),
      'Added to a d10. A hit does at least 1. Null if its contents set the damage, as in a grenado.',
    ),
    twoHandedDamageModifier: Type.Optional(Type.Integer()),
    thrownDamageModifier: Type.Optional(Type.Integer()),
    class: Type.Optional(WeaponClass),
    use: WeaponUse,
  }),
)
export type Attack = Static<typeof Attack>

export const Combat = setSchemaTitle(
  'GolemCombat',
  defineStrictObject({
    defence: Type.Integer(),
    initiative: Type.Integer({ description: 'Before any weapon rank.' }),
    magicResistance: Type.Integer(),
    attacks: Type.Array(Attack, { description: 'Unarmed is always the first.' }),
  }),
)
export type Combat = Static<typeof Combat>

const NO_COMBAT_FIGURES = defineErrorCode('conflict', 'no-combat-figures')

/** `combat` is null for a flesh golem whose donors lack a characteristic. */
export function assertHasCombat(name: string, combat: Combat | null): asserts combat is Combat {
  if (combat) return
  const detail = `${name}'s sheet has no \`combat\`. Set PS, MD, AG, PC and WP in its donors' \`stats\`.`
  throw createConflictError(NO_COMBAT_FIGURES, detail)
}

type CombatContext = RuleContext<Pick<Tables, 'combat' | 'weapons'>, Ruling>
export type CombatStats = Record<'PS' | 'MD' | 'AG' | 'PC', number>

export interface WieldedWeapon {
  id: string
  builtIn: boolean
  /** Adds the wielder's rank, before `maxRank`, `minPS` and `minMD` apply. Absent if unranked. */
  addRank?: (rank: BreakdownBuilder) => BreakdownBuilder
}

interface AttackParameters {
  stats: CombatStats
  weapon: Weapon
  isUnarmed: boolean
  rank: number | null
}

function computeStrikeChance(
  breakdown: BreakdownBuilder,
  attack: AttackParameters,
  { tables: { combat } }: CombatContext,
): number {
  const { stats, weapon, rank } = attack
  const { unarmed } = combat
  breakdown.addIfNonZero('Base chance', weapon.baseChance, citeCell(weapon, 'baseChance'))
  if (attack.isUnarmed) {
    breakdown
      .add('Agility', unarmed.chancePerAG * stats.AG, citeCell(unarmed, 'chancePerAG'))
      .addIfNonZero(
        'Great strength',
        Math.max(0, stats.PS - unarmed.PSOver),
        citeCell(unarmed, 'PSOver'),
      )
  }
  if (rank !== null) {
    breakdown
      .add('MD', stats.MD)
      .add('Weapon rank', combat.chancePerRank * rank, citeCell(combat, 'chancePerRank'))
  }
  const MDPenalty = Math.max(0, weapon.minMD - stats.MD) * combat.chanceLostPerMD
  return breakdown
    .addIfNonZero(
      'MD under the minimum',
      -MDPenalty,
      citeCell(weapon, 'minMD'),
      citeCell(combat, 'chanceLostPerMD'),
    )
    .clampToMinimum('Never below 0', 0).total
}

function addDamage(
  breakdown: BreakdownBuilder,
  attack: AttackParameters,
  baseModifier: number,
  isRanged: boolean,
  { tables: { combat } }: CombatContext,
): BreakdownBuilder {
  const { stats, weapon, rank } = attack
  const strengthRules = attack.isUnarmed ? combat.unarmed : combat
  const excessPS = stats.PS - (attack.isUnarmed ? combat.unarmed.PSOver : weapon.minPS)
  const threshold = attack.isUnarmed
    ? citeCell(combat.unarmed, 'PSOver')
    : citeCell(weapon, 'minPS')
  const strengthBonus = isRanged ? 0 : Math.floor(excessPS / strengthRules.PSPerDamage)
  const rankBonus = Math.floor((rank ?? 0) / combat.ranksPerDamage)
  const PSPenalty = Math.max(0, weapon.minPS - stats.PS) * combat.damageLostPerPS

  breakdown.add('Weapon', baseModifier, citeCell(weapon, 'damageModifier'))
  if (strengthBonus > rankBonus) {
    breakdown.add('Strength', strengthBonus, citeCell(strengthRules, 'PSPerDamage'), threshold)
  } else {
    breakdown.addIfNonZero('Weapon rank', rankBonus, citeCell(combat, 'ranksPerDamage'))
  }
  return breakdown.addIfNonZero(
    'PS under the minimum',
    -PSPenalty,
    citeCell(weapon, 'minPS'),
    citeCell(combat, 'damageLostPerPS'),
  )
}

export function computeAttack(
  wielded: WieldedWeapon,
  stats: CombatStats,
  path: string,
  context: CombatContext,
): Attack {
  const { tables, trace } = context
  const weapon = tables.weapons[wielded.id]!
  const startBreakdown = (suffix: string): BreakdownBuilder => trace.startBreakdown(path + suffix)
  const meetsMinimums = stats.PS >= weapon.minPS && stats.MD >= weapon.minMD
  const rank =
    meetsMinimums && wielded.addRank && weapon.maxRank !== null
      ? wielded
          .addRank(startBreakdown('.rank'))
          .clampToMaximum("The weapon's highest rank", weapon.maxRank, citeCell(weapon, 'maxRank'))
          .total
      : null
  const attack = { stats, weapon, rank, isUnarmed: wielded.id === UNARMED }
  const isRangedOnly = weapon.use === 'R'
  const canBeThrown = !isRangedOnly && weapon.use.startsWith('R') && !wielded.builtIn

  const { damageModifier: baseModifier } = weapon
  const startDamage = (suffix: string, isRanged: boolean): BreakdownBuilder | undefined =>
    baseModifier === null
      ? undefined
      : addDamage(startBreakdown(suffix), attack, baseModifier, isRanged, context)

  return {
    weapon: wielded.id,
    name: weapon.name,
    builtIn: wielded.builtIn,
    rank,
    strikeChance: computeStrikeChance(startBreakdown('.strikeChance'), attack, context),
    initiative: addInitiative(startBreakdown('.initiative'), stats).addIfNonZero(
      'Weapon rank',
      rank ?? 0,
    ).total,
    damageModifier: startDamage('.damageModifier', isRangedOnly)?.total ?? null,
    twoHandedDamageModifier:
      weapon.hands === '1-2'
        ? startDamage('.twoHandedDamageModifier', isRangedOnly)?.add(
            'Two hands',
            tables.combat.twoHandedDamage,
            citeCell(tables.combat, 'twoHandedDamage'),
          ).total
        : undefined,
    thrownDamageModifier: canBeThrown
      ? startDamage('.thrownDamageModifier', true)?.total
      : undefined,
    class: weapon.class,
    use: weapon.use,
  }
}

function addInitiative(breakdown: BreakdownBuilder, { AG, PC }: CombatStats): BreakdownBuilder {
  return breakdown.add('AG', AG).add('PC', PC)
}

export function computeCombat(
  stats: CombatStats,
  magicResistance: number,
  weapons: WieldedWeapon[],
  context: CombatContext,
): Combat {
  const { trace } = context
  return {
    defence: trace.startBreakdown('combat.defence').add('AG', stats.AG).total,
    initiative: addInitiative(trace.startBreakdown('combat.initiative'), stats).total,
    magicResistance,
    attacks: weapons.map((wielded, index) =>
      computeAttack(wielded, stats, `combat.attacks.${index}`, context),
    ),
  }
}

/** The ids of the weapons that a design carries or has built in. */
export function listDesignWeaponIds({ weapons = [] }: { weapons?: { name: string }[] }): string[] {
  return weapons.map(({ name }) => name)
}
