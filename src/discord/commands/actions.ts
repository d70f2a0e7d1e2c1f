import { getData } from '../../client/index.ts'
import { CAMPAIGN_PATH, CONSTRUCT_PATH } from '../api.ts'
import { replyToWrite } from '../audience.ts'
import { loadActionButtons } from '../buttons.ts'
import { getCampaignPath } from '../caller.ts'
import { findConstructId, suggestCollection, suggestTags } from '../lookups.ts'
import { prefixPointers, type Option, type Subcommand } from '../subcommand.ts'
import { ACTIONS, type ActionDefinition } from './action-definitions.ts'
import { CONSTRUCT } from './options.ts'

const GROUP_TARGETS: Option[] = [
  {
    name: 'tag',
    pointer: '/targets/tag',
    description: 'Selects the constructs with this tag',
    listSuggestions: suggestTags,
  },
  {
    name: 'owner',
    pointer: '/targets/owner',
    description: "Selects this player's constructs",
    listSuggestions: suggestCollection('players'),
  },
]

function defineAction({
  type,
  description,
  options,
  rareOptions = [],
}: ActionDefinition): Subcommand {
  return {
    path: `golem ${type}`,
    description: `${description} a construct`,
    options: [CONSTRUCT, ...options, ...rareOptions],
    fixedFields: { type },
    async run(caller, { body, values }) {
      const constructId = await findConstructId(String(values.construct), caller)
      const request = { params: { path: { ...getCampaignPath(caller), constructId } }, body }
      const message = await getData(
        caller.api.as('discord').POST(`${CONSTRUCT_PATH}/actions`, request),
      )
      // The action has succeeded, even if its buttons cannot be loaded.
      const components = await loadActionButtons(caller, constructId).catch(() => [])
      return replyToWrite(caller, { ...message, components })
    },
  }
}

function defineGroupAction(definition: ActionDefinition): Subcommand {
  const { type, description, options, rareOptions = [] } = definition
  return {
    path: `golem-gm group ${type}`,
    description: `${description} several constructs`,
    options: [...GROUP_TARGETS, ...prefixPointers('/action', [...options, ...rareOptions])],
    // The reply lists each member that could not act.
    fixedFields: { targets: {}, action: { type }, continueOnError: true },
    async run(caller, { body }) {
      const request = { params: { path: getCampaignPath(caller) }, body }
      const call = caller.api.as('discord').POST(`${CAMPAIGN_PATH}/actions`, request)
      return replyToWrite(caller, await getData(call))
    },
  }
}

export const ACTION_SUBCOMMANDS = [...ACTIONS.map(defineAction), ...ACTIONS.map(defineGroupAction)]
