import { createInvalidFieldError } from '../../../common/domain-error.ts'
import {
  computeNameKey,
  normalizePersonName,
  readName,
  type NamedRow,
} from '../../../common/names.ts'
import { MAX_LIST_ITEMS } from '../../../common/schema.ts'
import { SKILL_ALIASES } from '../binder-golem/assistant.ts'
import { ADEPT_SKILLS, FLESH_SKILLS } from '../casting/adept.ts'
import { DISGUISE_SKILLS } from '../tables/golem-type.ts'
import type { Tables } from '../tables/schema.ts'
import type { AdeptFigures } from './schema.ts'
import { readNamedValues } from '../../named-values.ts'

export type Ranks = Record<string, number>

export const SPELLS = {
  'instant-golem': { name: 'Instant Golem' },
  'possess-golem': { name: 'Possess Golem' },
}

function buildRitualRow(name: string, aliases: readonly string[] = []): NamedRow {
  const titles = [name, ...aliases].flatMap((spelling) =>
    ['Golem', 'Golems'].flatMap((noun) => [`${spelling} ${noun}`, `Shaping ${spelling} ${noun}`]),
  )
  return { name, aliases: [...aliases, ...titles] }
}

function buildMagicRows({ golemTypes }: Tables): Record<string, NamedRow> {
  const rituals = Object.entries(golemTypes).map(
    ([id, { name, aliases }]) => [id, buildRitualRow(name, aliases)] as const,
  )
  return { ...Object.fromEntries(rituals), flesh: buildRitualRow('Flesh'), ...SPELLS }
}

function buildSkillRows({ golemTypes }: Tables): Record<string, NamedRow> {
  const crafts = Object.values(golemTypes).map(({ beauty }) => beauty.craft)
  const ids = [...ADEPT_SKILLS, ...crafts, ...DISGUISE_SKILLS, ...FLESH_SKILLS]
  return Object.fromEntries(ids.map((id) => [id, { aliases: SKILL_ALIASES.get(id) }]))
}

/** `known.rows` resolves each name to its id. Without `known`, any name is valid. */
function readRankMap(
  ranks: Ranks,
  field: string,
  known?: { rows: Record<string, NamedRow>; entityName: string },
): Ranks {
  return readNamedValues(ranks, `/${field}`, {
    readId: (name, pointer) =>
      known ? readName(name, known.rows, known.entityName, pointer).id : normalizePersonName(name),
    computeKey: computeNameKey,
  })
}

/** The ranks that a possession can use, as `adept.abilities` takes them. */
export function listAbilities({ ranks = {}, skills, languages, abilities }: AdeptFigures): Ranks {
  const spells = Object.entries(SPELLS).flatMap(([id, { name }]): [string, number][] =>
    ranks[id] === undefined ? [] : [[name, ranks[id]]],
  )
  const entries = [...Object.entries({ ...abilities, ...languages, ...skills }), ...spells]
  return Object.fromEntries(
    new Map(entries.map((entry) => [computeNameKey(entry[0]), entry])).values(),
  )
}

export function readFigures(input: AdeptFigures, tables: Tables): AdeptFigures {
  const { ranks, skills, languages, abilities } = input
  const figures = {
    ...input,
    ...(ranks && {
      ranks: readRankMap(ranks, 'ranks', {
        rows: buildMagicRows(tables),
        entityName: 'ritual or spell',
      }),
    }),
    ...(skills && {
      skills: readRankMap(skills, 'skills', {
        rows: buildSkillRows(tables),
        entityName: 'crafting skill (any other skill belongs in `abilities`)',
      }),
    }),
    ...(languages && { languages: readRankMap(languages, 'languages') }),
    ...(abilities && { abilities: readRankMap(abilities, 'abilities') }),
  }
  const abilityCount = Object.keys(listAbilities(figures)).length
  if (abilityCount <= MAX_LIST_ITEMS) return figures
  const detail = `\`abilities\`, \`languages\`, \`skills\` and the spells in \`ranks\` have ${abilityCount} entries in total, but the maximum is ${MAX_LIST_ITEMS}.`
  throw createInvalidFieldError(abilities ? '/abilities' : '/languages', detail)
}
