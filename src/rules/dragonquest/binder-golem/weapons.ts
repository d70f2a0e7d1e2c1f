import { citeCell } from '../../calculation-trace.ts'
import type { WieldedWeapon } from '../combat.ts'
import type { DragonQuestContext } from '../system.ts'
import { UNARMED } from '../tables/weapons.ts'
import type { Attunement, Design } from './design.ts'
import type { Tables } from '../tables/schema.ts'
import type { BinderSheet } from './sheet-schema.ts'
import { buildWeaponRules } from '../weapon-rules.ts'

function listAttunedWeaponIds(attunements: Attunement[]): string[] {
  return attunements.filter(({ kind }) => kind === 'weapon').map(({ name }) => name)
}

/**
 * Unarmed first, then `weapons`, then attuned weapons that the golem does not carry.
 * `adeptRanks` maps each weapon id to the possessing adept's rank.
 */
export function listWeapons(
  { rank, weapons = [], attunements = [] }: Design,
  { tables: { binderGolems }, trace }: DragonQuestContext,
  adeptRanks?: Map<string, number>,
): WieldedWeapon[] {
  trace.citeRulings('weapon-attunement')
  const attunedIds = listAttunedWeaponIds(attunements)

  function buildWieldedWeapon(id: string, builtIn = false): WieldedWeapon {
    if (!attunedIds.includes(id)) return { id, builtIn }
    const adeptRank = adeptRanks?.get(id)
    if (adeptRanks) trace.citeRulings('possessed-weapons')
    return {
      id,
      builtIn,
      addRank: (breakdown) => {
        if (adeptRank !== undefined) return breakdown.add("The adept's rank", adeptRank)
        if (!builtIn) return breakdown.add('Attuned', 0)
        const weaponRank = Math.floor(rank / binderGolems.ritualRanksPerWeaponRank)
        return breakdown.add(
          'Attuned and built in',
          weaponRank,
          citeCell(binderGolems, 'ritualRanksPerWeaponRank'),
        )
      },
    }
  }

  const uncarriedIds = attunedIds.filter(
    (id) => id !== UNARMED && !weapons.some(({ name }) => name === id),
  )
  return [
    buildWieldedWeapon(UNARMED, true),
    ...weapons
      .filter(({ name }) => name !== UNARMED)
      .map(({ name, builtIn }) => buildWieldedWeapon(name, builtIn)),
    ...uncarriedIds.map((id) => buildWieldedWeapon(id)),
  ]
}

/** Returns the `weaponRules` field of a sheet, or undefined if no weapon is attuned. */
export function selectWeaponRules(
  attunements: Attunement[],
  { combat, weapons }: Tables,
): BinderSheet['possession']['weaponRules'] {
  const weaponIds = listAttunedWeaponIds(attunements).filter((id) => Object.hasOwn(weapons, id))
  return weaponIds.length > 0 ? buildWeaponRules(combat, weaponIds, (id) => weapons[id]) : undefined
}
