import type { Subcommand } from '../subcommand.ts'
import { ACTION_SUBCOMMANDS } from './actions.ts'
import { CALCULATIONS } from './calculations.ts'
import { CAMPAIGN_READS } from './campaign.ts'
import { GM_SUBCOMMANDS } from './gm.ts'
import { APPLY_HIT } from './pending-hits.ts'
import { ROLLS } from './rolls.ts'
import { SETUP_SUBCOMMANDS } from './setup.ts'

export const SUBCOMMANDS: Subcommand[] = [
  ...CALCULATIONS,
  ...CAMPAIGN_READS,
  ...ROLLS,
  ...ACTION_SUBCOMMANDS,
  ...GM_SUBCOMMANDS,
  APPLY_HIT,
  ...SETUP_SUBCOMMANDS,
]

/** By the path of a command, or of a group of subcommands. */
export const PARENT_DESCRIPTIONS: Record<string, string> = {
  golem: 'Golems and constructs',
  'golem project': 'Start work that takes game time',
  'golem-gm': "The GM's commands",
  'golem-gm group': 'Act on several constructs as one event',
  'golem-gm secret': 'Roll in secret, and hide what the roll makes',
  'golem-setup': 'Link this server to a campaign',
}
