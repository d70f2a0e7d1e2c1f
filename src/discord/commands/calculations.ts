/** The subcommands that need no campaign. In a server that has one, they follow its house rules. */
import { getData } from '../../client/index.ts'
import { replyWithRead } from '../audience.ts'
import { getCampaignQuery } from '../caller.ts'
import { suggestDesignRows } from '../lookups.ts'
import type { Option, Subcommand } from '../subcommand.ts'
import {
  ADEPT_SKILLS,
  CRAFTER,
  defineInteger,
  GOLEM_HEIGHT,
  GOLEM_TYPE,
  OBJECT_DESIGN,
  RANK,
  splitList,
} from './options.ts'
import { ANIMATION_OPTIONS, RITUAL_OPTIONS } from './rolls.ts'

type CalculationPath =
  | `/v1/stats/${'binder-golem' | 'animated-object' | 'custom-construct'}`
  | `/v1/${'rituals/binder-golem' | 'animations'}/odds`
  | '/v1/plans/binder-golem'

const REQUIRED_RANK: Option = { ...RANK, description: "Its maker's rank", isRequired: true }

function defineCalculation(
  name: string,
  description: string,
  apiPath: CalculationPath,
  options: Option[],
): Subcommand {
  return {
    path: `golem ${name}`,
    description,
    options,
    run: (caller, { body }) =>
      replyWithRead(caller, (api) =>
        getData(api.as('discord').POST(apiPath, { params: getCampaignQuery(caller), body })),
      ),
  }
}

function defineCustomChoice(name: string, pointer: string, description: string): Option {
  const listSuggestions = suggestDesignRows('custom-construct', pointer)
  return { name, pointer, description, listSuggestions }
}

/** Parses `iron 6, wood: 8`. An entry with no rank is left for the API to reject. */
function parseRanks(text: string): object {
  const entries = splitList(text).map((entry) => {
    const [, type = entry, rank] = /^(.+?)[\s:=]+(\d+)$/.exec(entry) ?? []
    return [type, rank === undefined ? entry : Number(rank)]
  })
  return Object.fromEntries(entries)
}

export const CALCULATIONS: Subcommand[] = [
  defineCalculation('stats', 'The sheet of a DragonQuest Binder golem', '/v1/stats/binder-golem', [
    GOLEM_TYPE,
    GOLEM_HEIGHT,
    REQUIRED_RANK,
    defineInteger('craft-rank', '/craftRank', 'The rank in the craft that shapes its body'),
    {
      name: 'weapons',
      pointer: '/weapons',
      description: 'Its weapons, with commas between them',
      parseText: (text) => splitList(text).map((name) => ({ name })),
    },
  ]),
  defineCalculation(
    'odds',
    "The exact odds of a Binder golem's ritual",
    '/v1/rituals/binder-golem/odds',
    RITUAL_OPTIONS,
  ),
  defineCalculation(
    'plan',
    'The Binder golems that an adept can afford',
    '/v1/plans/binder-golem',
    [
      {
        name: 'ranks',
        pointer: '/ranks',
        description:
          'The rank in each ritual, such as iron 6, wood 8, unless a crafter supplies it',
        parseText: parseRanks,
      },
      defineInteger('silver', '/silver', 'The silver that the adept can spend'),
      { name: 'days', pointer: '/days', description: 'The days available', type: 'number' },
      {
        name: 'best',
        pointer: '/sortBy',
        description: 'The characteristic to make highest',
        choices: ['PS', 'MD', 'AG', 'EN', 'FT', 'NA', 'TMR'],
      },
      ...ADEPT_SKILLS,
      CRAFTER,
    ],
  ),
  defineCalculation(
    'object',
    'The sheet of a Realm of Strife animated object',
    '/v1/stats/animated-object',
    [...OBJECT_DESIGN, REQUIRED_RANK],
  ),
  defineCalculation(
    'animation-odds',
    'The exact odds of animating an object',
    '/v1/animations/odds',
    ANIMATION_OPTIONS,
  ),
  defineCalculation(
    'custom',
    "The sheet of a D&D 3.5 construct, by Kismet's method",
    '/v1/stats/custom-construct',
    [
      { ...defineCustomChoice('size', '/size', 'Its size, such as medium'), isRequired: true },
      { ...defineCustomChoice('material', '/material', 'What it is made of'), isRequired: true },
      defineCustomChoice('second-material', '/secondMaterial', 'A second material'),
      { name: 'hit-dice', pointer: '/hitDice', description: 'Its Hit Dice, such as 4 or 1/2' },
      { name: 'form', pointer: '/form', description: 'Its form', choices: ['biped', 'quadruped'] },
    ],
  ),
]
