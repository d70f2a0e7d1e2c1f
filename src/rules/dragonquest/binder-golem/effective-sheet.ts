import type { Attack } from '../combat.ts'
import { applyModifiers } from '../effective-figures.ts'
import { UNARMED } from '../tables/weapons.ts'
import type { BinderSheet } from './sheet-schema.ts'
import type { BinderState, Possessor } from './state.ts'
import { recomputeAttack } from '../weapon-rules.ts'

/** Ruling `possessed-weapons`: an attack keeps the golem's rank where `possessor` has none. */
function applyPossessorRank(
  attack: Attack,
  { stats, possession }: BinderSheet,
  possessor: Possessor | null,
): Attack {
  const ability = possessor?.abilities?.find(
    ({ kind, name }) => kind === 'weapon' && name === attack.weapon,
  )
  const { weaponRules } = possession
  if (!ability || !weaponRules || !Object.hasOwn(weaponRules.weapons, attack.weapon)) return attack
  return recomputeAttack({ ...attack, rank: ability.rank }, stats, weaponRules)
}

function applyAgilityAndPossessor(
  sheet: BinderSheet,
  { AG, possessor }: Pick<BinderState, 'AG' | 'possessor'>,
): BinderSheet {
  const { stats, combat, agility } = sheet
  if (AG === stats.AG && !possessor) return sheet

  const PC = possessor?.PC ?? stats.PC
  const AGChange = AG - stats.AG
  const initiativeChange = AGChange + PC - stats.PC
  const attacks = combat.attacks.map((fullAttack) => {
    const attack = applyPossessorRank(fullAttack, sheet, possessor)
    const chanceChange = attack.weapon === UNARMED ? AGChange * agility.unarmedChancePerAG : 0
    return {
      ...attack,
      strikeChance: Math.max(0, attack.strikeChance + chanceChange),
      initiative: attack.initiative + initiativeChange,
    }
  })
  return {
    ...sheet,
    stats: {
      ...stats,
      AG,
      TMR: agility.TMRByAG[AG]!,
      WP: possessor?.WP ?? stats.WP,
      MA: possessor?.MA ?? stats.MA,
      PC,
    },
    combat: {
      defence: combat.defence + AGChange,
      initiative: combat.initiative + initiativeChange,
      magicResistance: possessor?.magicResistance ?? combat.magicResistance,
      attacks,
    },
  }
}

/** Returns `sheet` with the figures that apply at the current `AG`, `possessor`, `equipment` and `effects`. */
export function computeEffectiveSheet(
  sheet: BinderSheet,
  state: Pick<BinderState, 'AG' | 'possessor' | 'equipment' | 'effects'>,
): BinderSheet {
  return applyModifiers(applyAgilityAndPossessor(sheet, state), state)
}
