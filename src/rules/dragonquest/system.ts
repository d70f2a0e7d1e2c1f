import type { RuleContext, System } from '../system.ts'
import { crafters } from './crafting/crafters.ts'
import { rulings, type Ruling } from './rulings.ts'
import { checkTables } from './tables/check.ts'
import { tables } from './tables/printed.ts'
import { Tables } from './tables/schema.ts'

export type DragonQuestContext = RuleContext<Tables, Ruling>

const GUILD = "The Seagate Adventurers' Guild"

export const system: System<Tables, Ruling> = {
  id: 'dragonquest',
  name: 'DragonQuest',
  credits: [
    { work: "Golems, from the guild's wiki", by: GUILD, url: 'https://dq-nz.org' },
    { work: 'DragonQuest rulebook, edition 2.0.1 (2014)', by: GUILD, url: 'https://dq-nz.org' },
  ],
  tables,
  tablesSchema: Tables,
  checkTables,
  crafters,
  rulings,
  exampleHouseRules: {
    golemTypes: {
      iron: { NA: 7, ritual: { materialCost: 1500 }, heights: { '6-ft': { PS: 15 } } },
    },
  },
}
