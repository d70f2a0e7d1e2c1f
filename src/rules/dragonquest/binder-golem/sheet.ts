import { prependArticle } from '../../../common/format.ts'
import { createDuration, HOUR, type Duration } from '../../units/duration.ts'
import { createSilver } from '../../units/money.ts'
import { citeCell } from '../../calculation-trace.ts'
import { addSpellSeconds, multiplyDuration } from '../casting/duration.ts'
import { computeCombat } from '../combat.ts'
import { computeExperienceToNextRank } from '../experience.ts'
import type { DragonQuestContext } from '../system.ts'
import { DISGUISE_SKILLS } from '../tables/golem-type.ts'
import { computeToughness } from '../wounds.ts'
import type { Design } from './design.ts'
import {
  addBaseChance,
  addBaseTime,
  computeConstructionSeconds,
  computeMaterialCost,
} from './shaping.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { resolveDesign, computeStats, computeTMR, type ResolvedDesign } from './stats.ts'
import { listTraits } from './traits.ts'
import { listWeapons, selectWeaponRules } from './weapons.ts'

/** The possessing adept's values, which replace the golem's. */
interface PossessorStats {
  WP?: number
  MA?: number
  PC?: number
  magicResistance?: number
  weaponRanks: Map<string, number>
}

export function computeActiveDuration(
  { design, type: { ritual } }: ResolvedDesign,
  context: DragonQuestContext,
): Duration {
  const seconds = context.trace.startBreakdown('activeDuration.seconds')
  if (design.instant) {
    addSpellSeconds(seconds, context.tables.spells.instantGolem, design.instant.spellRank)
  } else {
    seconds
      .add('Base duration', ritual.activeHours * HOUR, citeCell(ritual, 'activeHours'))
      .addIfNonZero(
        'Ritual rank',
        ritual.activeHoursPerRank * HOUR * design.rank,
        citeCell(ritual, 'activeHoursPerRank'),
      )
  }
  return multiplyDuration(seconds, context, design.durationMultiplier)
}

function computeRitual(
  { design, type }: ResolvedDesign,
  context: DragonQuestContext,
): BinderSheet['ritual'] {
  const { trace } = context
  return {
    baseChance: addBaseChance(trace.startBreakdown('ritual.baseChance'), type, design.rank).total,
    chancePerRank: type.ritual.chancePerRank,
    constructionTime: createDuration(
      computeConstructionSeconds('ritual.constructionTime.seconds', type, design.height, context),
    ),
    upgradeTime: createDuration(
      addBaseTime(trace.startBreakdown('ritual.upgradeTime.seconds'), type).total,
    ),
    materialCost: createSilver(
      computeMaterialCost(trace.startBreakdown('ritual.materialCost.sp'), type),
    ),
    bodyCost:
      design.bodyCost === undefined
        ? undefined
        : createSilver(
            trace.startBreakdown('ritual.bodyCost.sp').add('As designed', design.bodyCost).total,
          ),
  }
}

function computeLanguages(
  { attunements = [], creatorLanguage }: Design,
  { tables }: DragonQuestContext,
): BinderSheet['languages'] {
  const speaks = attunements.filter(({ kind }) => kind === 'language').map(({ name }) => name)
  if (speaks.length > 0)
    return { understands: speaks, speaks, speechRank: tables.binderGolems.speechRank }
  return { understands: creatorLanguage ? [creatorLanguage] : [], speaks, speechRank: null }
}

function computeDisguiseChance(
  { design, type: { disguise, beauty } }: ResolvedDesign,
  { trace }: DragonQuestContext,
): number | null {
  if (!design.disguise || !disguise) return null
  const chance = trace
    .startBreakdown('disguiseChance')
    .add('Base chance', disguise.baseChance, citeCell(disguise, 'baseChance'))
  for (const skill of DISGUISE_SKILLS) {
    const rank = design.disguise[skill] ?? (skill === beauty.craft ? design.craftRank : 0) ?? 0
    chance.addIfNonZero(
      `Rank as ${prependArticle(skill)}`,
      rank * (disguise.perRank[skill] ?? 0),
      citeCell(disguise.perRank, skill),
    )
  }
  return chance.total
}

function computeAgility(
  resolvedDesign: ResolvedDesign,
  fullAG: number,
  { tables, trace }: DragonQuestContext,
): BinderSheet['agility'] {
  const detachedContext = { tables, trace: trace.createDetachedTrace() }
  const TMRByAG: number[] = []
  for (let AG = 0; AG <= fullAG; AG++)
    TMRByAG.push(
      computeTMR(AG, detachedContext.trace.startBreakdown(''), resolvedDesign, detachedContext),
    )
  return {
    lostPerDryDay: resolvedDesign.type.AGLostPerDryDay ?? 0,
    TMRByAG,
    unarmedChancePerAG: tables.combat.unarmed.chancePerAG,
  }
}

function computeInstantFields(
  { instant, creator }: Design,
  { tables, trace }: DragonQuestContext,
): BinderSheet['instant'] {
  if (!instant) return null
  trace.citeRulings('instant-forming')
  const spell = tables.spells.instantGolem
  const formingSeconds = trace
    .startBreakdown('instant.formingTime.seconds')
    .add('Base time', spell.formingSeconds, citeCell(spell, 'formingSeconds'))
    .addIfNonZero(
      'Spell rank',
      -spell.formingSecondsSavedPerRank * instant.spellRank,
      citeCell(spell, 'formingSecondsSavedPerRank'),
    )
    .clampToMinimum('Never below 0', 0)
  return {
    formingTime: createDuration(formingSeconds.total),
    storage: instant.storage ?? 'cast',
    master: instant.master ?? (instant.storage === 'invested' ? undefined : creator) ?? null,
    instinct: instant.instinct ?? null,
  }
}

/** If `possessor` is set, returns the golem's sheet during that adept's possession. */
export function computeSheet(
  design: Design,
  context: DragonQuestContext,
  possessor?: PossessorStats,
): BinderSheet {
  const { tables, trace } = context
  const { binderGolems, spells } = tables
  const resolvedDesign = resolveDesign(design, tables)
  const { type, row } = resolvedDesign

  const stats = computeStats(resolvedDesign, context)
  for (const key of ['WP', 'MA', 'PC'] as const) {
    if (possessor?.[key] === undefined) continue
    stats[key] = trace.startBreakdown(`stats.${key}`).add("The adept's", possessor[key]).total
  }
  trace.citeRulings('magic-resistance')
  const resistance = trace.startBreakdown('combat.magicResistance')
  if (possessor?.magicResistance === undefined) resistance.add('WP', stats.WP)
  else resistance.add("The adept's", possessor.magicResistance)

  // This literal has no spread, which would make V8 define each later field on its slow path.
  return {
    kind: 'binder-golem',
    type: design.type,
    typeName: type.name,
    material: design.material,
    height: design.height,
    rank: design.rank,
    stats,
    weightLb: trace
      .startBreakdown('weightLb')
      .add('Type and height', row.weightLb, citeCell(row, 'weightLb')).total,
    activeDuration: computeActiveDuration(resolvedDesign, context),
    activationFT: trace
      .startBreakdown('activationFT')
      .add('Each attempt', binderGolems.activationFT, citeCell(binderGolems, 'activationFT')).total,
    attunementSlots: trace
      .startBreakdown('attunementSlots')
      .add('Every golem', binderGolems.attunements, citeCell(binderGolems, 'attunements'))
      .addIfNonZero(
        'Ritual rank',
        binderGolems.attunementsPerRank * design.rank,
        citeCell(binderGolems, 'attunementsPerRank'),
      ).total,
    attunements: design.attunements ?? [],
    languages: computeLanguages(design, context),
    animalEquivalent: type.animalEquivalent,
    disguiseChance: computeDisguiseChance(resolvedDesign, context),
    ritual: computeRitual(resolvedDesign, context),
    experienceToNextRank: computeExperienceToNextRank(type.ritual, design.rank, trace),
    combat: computeCombat(
      stats,
      resistance.total,
      listWeapons(design, context, possessor?.weaponRanks),
      context,
    ),
    toughness: computeToughness(stats, context),
    damageMultiples: type.damageMultiples ?? {},
    exposure: type.exposure ?? {},
    agility: computeAgility(resolvedDesign, stats.AG, context),
    possession: {
      allowsCasting: !type.blocksCasting,
      minutes: spells.possessGolem.minutes,
      minutesPerRank: spells.possessGolem.minutesPerRank,
      ...tables.possession,
      weaponRules: design.attunements && selectWeaponRules(design.attunements, tables),
    },
    instant: computeInstantFields(design, context),
    traits: listTraits(resolvedDesign),
    rulings: trace.rulings,
  }
}
