import { getData } from '../../client/index.ts'
import { CAMPAIGN_PATH } from '../api.ts'
import { replyToWrite } from '../audience.ts'
import { getCampaignPath, type Caller } from '../caller.ts'
import { filterSuggestions } from '../lookups.ts'
import type { Subcommand, Suggestion } from '../subcommand.ts'

async function suggestPendingHits(caller: Caller, text: string): Promise<Suggestion[]> {
  const params = { path: getCampaignPath(caller) }
  const { items } = await getData(caller.api.GET(`${CAMPAIGN_PATH}/pending-hits`, { params }))
  const suggestions = items.map(({ id, seq, summary }) => ({
    name: `${seq}: ${summary}`,
    value: id,
  }))
  return filterSuggestions(suggestions.toReversed(), text)
}

export const APPLY_HIT: Subcommand = {
  path: 'golem-gm hit',
  description: "Apply a player's hit on someone else's construct",
  options: [
    {
      name: 'hit',
      description: 'Choose one of the suggestions',
      isRequired: true,
      listSuggestions: suggestPendingHits,
    },
  ],
  async run(caller, { values }) {
    const params = { path: { ...getCampaignPath(caller), hitId: String(values.hit) } }
    const call = caller.api
      .as('discord')
      .POST(`${CAMPAIGN_PATH}/pending-hits/{hitId}/apply`, { params })
    return replyToWrite(caller, await getData(call))
  },
}
