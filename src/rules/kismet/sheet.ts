import { readName } from '../../common/names.ts'
import { createCopper } from '../units/money.ts'
import { citeCell, type CalculationTrace } from '../calculation-trace.ts'
import { computeBody, computeHardness, formatMaterials } from './body.ts'
import { computeCarryingCapacity } from './carrying.ts'
import {
  computeArmorClass,
  computeAttacks,
  computeHideModifier,
  computeHitPoints,
  computeInitiative,
  computeSaves,
  computeSlam,
  getBaseAttackBonus,
} from './combat.ts'
import { readMaterialMix } from './design.ts'
import { getDefaultHitDice } from './hit-dice.ts'
import { computePrices } from './prices.ts'
import type { Design, Sheet } from './schemas.ts'
import { readCellOrDefault, type Ruling, type KismetContext } from './system.ts'
import type { Size } from './tables-schema.ts'
import { listTraits } from './traits.ts'

export function computeAbilities(
  design: Pick<Design, 'abilities'>,
  size: Size,
  trace: CalculationTrace<Ruling>,
): Sheet['abilities'] {
  const computeScore = (ability: keyof Size['abilities']): number => {
    const builder = trace.startBreakdown(`abilities.${ability}`)
    builder.add('Size', size.abilities[ability] ?? 0, citeCell(size.abilities, ability))
    return builder.transformTotal(
      'As designed',
      (defaultScore) => design.abilities?.[ability] ?? defaultScore,
    ).total
  }
  const { int = size.abilities.int } = design.abilities ?? {}
  return {
    str: computeScore('str'),
    dex: computeScore('dex'),
    con: null,
    int: int ? computeScore('int') : null,
    wis: computeScore('wis'),
    cha: computeScore('cha'),
  }
}

function computeReach(
  { reachFt }: Size,
  form: Sheet['form'],
  trace: CalculationTrace<Ruling>,
): number {
  const builder = trace.startBreakdown('reachFt')
  if (form === 'biped') return builder.add('Tall', reachFt.tall, citeCell(reachFt, 'tall')).total
  trace.citeRulings('reach-by-form')
  const long = readCellOrDefault(reachFt.long, reachFt.tall, trace)
  return builder.add('Long', long, citeCell(reachFt, 'long')).total
}

function computeDimension(
  { dimensionsFt }: Size,
  bound: 'min' | 'max',
  trace: CalculationTrace<Ruling>,
): number {
  return trace
    .startBreakdown(`dimensionsFt.${bound}`)
    .add('Size', dimensionsFt[bound], citeCell(dimensionsFt, bound)).total
}

function computeSpeed(
  { speed }: Design,
  { speedFt }: Size,
  form: Sheet['form'],
  trace: CalculationTrace<Ruling>,
): number {
  const builder = trace.startBreakdown('speedFt')
  if (speed !== undefined) return builder.add('As designed', Number(speed)).total
  return builder.add('Size', speedFt[form], citeCell(speedFt, form)).total
}

function listUnpricedItems(
  design: Design,
  { featureCosts = {} }: Pick<Sheet, 'featureCosts'>,
): string[] {
  const { abilities, naturalArmor, fastHealing, speed, attacks, hardness, damageReduction } = design
  return [
    'animation and labour',
    !featureCosts.hitDice && 'hit dice',
    featureCosts.hitDice && design.hitPoints && 'hit points as rolled',
    !featureCosts.abilities && abilities && 'ability scores',
    !featureCosts.naturalArmor && naturalArmor && 'natural armour',
    !featureCosts.fastHealing && fastHealing && 'fast healing',
    speed !== undefined && 'speed',
    attacks?.length && 'attacks',
    (hardness || damageReduction || design.resistances || design.immunities) && 'defences',
  ].filter((item) => typeof item === 'string')
}

export function computeSheet(design: Design, context: KismetContext): Sheet {
  const { tables, trace } = context
  const { form = 'biped', naturalArmor = 0, fastHealing = 0 } = design
  const size = readName(design.size, tables.sizes, 'size', '/size').row
  const mix = readMaterialMix(design, tables)
  const hitDice = Number(design.hitDice ?? getDefaultHitDice(size))
  if (hitDice < 1) trace.citeRulings('hit-dice')
  const combatInputs = {
    size,
    hitDice,
    naturalArmor,
    abilities: computeAbilities(design, size, trace),
  }
  const attackBonuses = computeAttacks(combatInputs, context)
  const attacks = design.attacks?.map((attack, index) => ({
    ...attack,
    bonus: trace
      .startBreakdown(`attacks.${index}.bonus`)
      .add(
        attack.bonus === undefined ? `${attack.ranged ? 'Ranged' : 'Melee'} attack` : 'As designed',
        attack.bonus ?? getBaseAttackBonus(attackBonuses, attack),
      ).total,
  }))

  // This literal has no spread, which would make V8 define each later field on its slow path.
  const figures = {
    kind: 'custom-construct' as const,
    size: design.size,
    form,
    material: design.material,
    secondMaterial: design.secondMaterial ?? null,
    madeOf: formatMaterials(mix),
    hitDice,
    abilities: combatInputs.abilities,
    hitPoints: computeHitPoints(combatInputs, design.hitPoints, context),
    hardness:
      design.hardness === undefined
        ? computeHardness(mix, trace)
        : trace.startBreakdown('hardness').add('As designed', design.hardness).total,
    damageReduction: design.damageReduction,
    resistances: design.resistances,
    immunities: design.immunities,
    weaknesses: design.weaknesses,
    fastHealing,
    armorClass: computeArmorClass(combatInputs, context),
    baseAttack: attackBonuses.baseAttack,
    meleeAttack: attackBonuses.meleeAttack,
    rangedAttack: attackBonuses.rangedAttack,
    grapple: attackBonuses.grapple,
    initiative: computeInitiative(combatInputs, context),
    hide: computeHideModifier(combatInputs, context),
    saves: computeSaves(combatInputs, context),
    slam: computeSlam(combatInputs, context),
    attacks,
    speedFt: computeSpeed(design, size, form, trace),
    spaceFt: trace.startBreakdown('spaceFt').add('Size', size.spaceFt, citeCell(size, 'spaceFt'))
      .total,
    reachFt: computeReach(size, form, trace),
    dimensionsFt: {
      min: computeDimension(size, 'min', trace),
      max: computeDimension(size, 'max', trace),
    },
    carrying: computeCarryingCapacity(combatInputs, form, context),
  }
  const builtLb = design.weightLb === undefined ? undefined : Number(design.weightLb)
  const body = computeBody(size, mix, builtLb, trace)
  const prices = computePrices({ ...combatInputs, fastHealing }, body.bodyCost, context)
  return Object.assign(figures, body, prices, {
    unpriced: listUnpricedItems(design, prices),
    repair: {
      costPerHitPoint: createCopper(
        trace
          .startBreakdown('repair.costPerHitPoint.cp')
          .add(
            'Each hit point',
            tables.repair.cpPerHitPoint,
            citeCell(tables.repair, 'cpPerHitPoint'),
          ).total,
      ),
      hitPointsPerDay: tables.repair.hitPointsPerDay,
    },
    traits: listTraits(form, fastHealing, tables.construct.darkvisionFt),
    rulings: trace.rulings,
  })
}
