import type { Trait } from '../../kind.ts'
import { createDuration, WEEK, type Duration } from '../../units/duration.ts'
import { createSilver, type Silver } from '../../units/money.ts'
import { citeCell, type BreakdownBuilder } from '../../calculation-trace.ts'
import { computeCombat, type Combat, type WieldedWeapon, listDesignWeaponIds } from '../combat.ts'
import { computeExperienceToNextRank } from '../experience.ts'
import type { DragonQuestContext } from '../system.ts'
import { findBand, listBands } from '../tables/bands.ts'
import { UNARMED } from '../tables/weapons.ts'
import { computeToughness } from '../wounds.ts'
import type { Donor, FleshDesign } from './design.ts'
import { includesParts, indexDonors } from './parts.ts'
import type { FleshSheet } from './sheet-schema.ts'
import { computeStats, type FleshStats } from './stats.ts'

const TRAITS: Trait[] = [
  { id: 'permanent', text: 'Needs no activation, and goes on until it is killed.' },
  {
    id: 'obedient',
    text: 'Always obeys its creator. Its brain limits how complex an order can be.',
  },
  {
    id: 'no-skills',
    text: "Has none of its donors' skills or spells, apart from some weapon ranks.",
  },
  { id: 'seams', text: 'Its stitching shows, and no two turn out alike.' },
  {
    id: 'anatomy',
    text: 'The GM rules on which parts fit together, how it moves and what it can hold.',
  },
]

function partitionAbilities<Ability extends { name: string; part: string }>(
  donors: Donor[],
  getAbilities: (donor: Donor) => Ability[] | undefined,
): Record<'inherited' | 'notInherited', (Ability & { donor: string })[]> {
  const partition: ReturnType<typeof partitionAbilities<Ability>> = {
    inherited: [],
    notInherited: [],
  }
  for (const donor of donors) {
    for (const ability of getAbilities(donor) ?? []) {
      const group = includesParts(donor.parts, ability.part) ? 'inherited' : 'notInherited'
      partition[group].push(Object.assign({}, ability, { donor: donor.name }))
    }
  }
  return partition
}

function recordNaturalWeaponSteps(
  naturalWeapons: FleshSheet['naturalWeapons'],
  { trace }: DragonQuestContext,
): void {
  for (const [index, weapon] of naturalWeapons.entries()) {
    for (const key of ['baseChance', 'damageModifier'] as const) {
      if (weapon[key] !== undefined)
        trace.startBreakdown(`naturalWeapons.${index}.${key}`).add("The donor's", weapon[key])
    }
  }
}

function computeWeaponRanks(
  brainDonor: Donor,
  { tables: { fleshGolems }, trace }: DragonQuestContext,
): Map<string, number> {
  const brainRanks = Object.entries(brainDonor.weaponRanks ?? {})
  return new Map(
    brainRanks.map(([weapon, rank]) => [
      weapon,
      trace
        .startBreakdown(`weaponRanks.${weapon}`)
        .add("The brain's rank", rank)
        .transformTotal(
          'Partly forgotten',
          (donorRank) => Math.floor(donorRank / fleshGolems.weaponRankDivisor),
          citeCell(fleshGolems, 'weaponRankDivisor'),
        ).total,
    ]),
  )
}

function computeFleshCombat(
  { PS, MD, AG, PC, WP }: FleshStats,
  ranks: Map<string, number>,
  carriedIds: string[],
  context: DragonQuestContext,
): Combat | null {
  if (PS === null || MD === null || AG === null || PC === null || WP === null) return null
  const { tables, trace } = context
  trace.citeRulings('magic-resistance')
  const resistance = trace
    .startBreakdown('combat.magicResistance')
    .add('WP', WP)
    .add(
      'Sentient',
      tables.fleshGolems.magicResistanceBonus,
      citeCell(tables.fleshGolems, 'magicResistanceBonus'),
    )
  const weaponIds = [...new Set([UNARMED, ...ranks.keys(), ...carriedIds])].filter((id) =>
    Object.hasOwn(tables.weapons, id),
  )
  const wielded = weaponIds.map((id): WieldedWeapon => {
    const rank = ranks.get(id)
    const addRank =
      rank === undefined
        ? undefined
        : (breakdown: BreakdownBuilder) => breakdown.add('Remembered', rank)
    return { id, builtIn: id === UNARMED, addRank }
  })
  return computeCombat({ PS, MD, AG, PC }, resistance.total, wielded, context)
}

export function computeRitualTime(
  path: string,
  { tables: { fleshGolems }, trace }: DragonQuestContext,
): Duration {
  const seconds = trace
    .startBreakdown(path)
    .add('The ritual', fleshGolems.weeks * WEEK, citeCell(fleshGolems, 'weeks'))
  return createDuration(seconds.total, WEEK)
}

export function computeRitualCost(
  path: string,
  rank: number,
  { tables: { fleshGolems }, trace }: DragonQuestContext,
): Silver {
  const sp = trace
    .startBreakdown(path)
    .add('Precious ingredients', fleshGolems.materialCost, citeCell(fleshGolems, 'materialCost'))
    .addIfNonZero(
      'Ritual rank',
      -fleshGolems.savingPerRank * rank,
      citeCell(fleshGolems, 'savingPerRank'),
    )
    .clampToMinimum('Never below 0', 0)
  return createSilver(sp.total)
}

export function computeSheet(design: FleshDesign, context: DragonQuestContext): FleshSheet {
  const { rank, donors } = design
  const { tables, trace } = context
  const findDonors = indexDonors(donors)
  const stats = computeStats(design, findDonors, context)
  const { FT, EN } = stats
  const talents = partitionAbilities(donors, (donor) => donor.talents)
  const naturalWeapons = partitionAbilities(donors, (donor) => donor.naturalWeapons)
  if (trace.breakdown) recordNaturalWeaponSteps(naturalWeapons.inherited, context)
  const weaponRanks = computeWeaponRanks(findDonors('brain')[0]!, context)
  const odour = findBand(listBands(tables.fleshGolems.odours, 'fromRank'), rank)!
  return {
    kind: 'flesh-golem',
    rank,
    stats,
    donors: donors.map(({ name, parts }) => ({ name, parts })),
    talents: talents.inherited,
    naturalWeapons: naturalWeapons.inherited,
    notInherited: [...talents.notInherited, ...naturalWeapons.notInherited].map(
      ({ name, part, donor }) => ({
        name,
        part,
        donor,
      }),
    ),
    weaponRanks: Object.fromEntries(weaponRanks),
    odour: odour.id,
    ritual: {
      constructionTime: computeRitualTime('ritual.constructionTime.seconds', context),
      materialCost: computeRitualCost('ritual.materialCost.sp', rank, context),
    },
    experienceToNextRank: computeExperienceToNextRank(tables.fleshGolems, rank, trace),
    combat: computeFleshCombat(stats, weaponRanks, listDesignWeaponIds(design), context),
    toughness: FT === null || EN === null ? null : computeToughness({ FT, EN }, context),
    traits: [...TRAITS, { id: 'odour', text: odour.row.text }],
    rulings: trace.rulings,
  }
}
