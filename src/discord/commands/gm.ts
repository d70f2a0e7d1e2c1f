/** The GM's subcommands, apart from group actions and secret rolls. */
import { getData } from '../../client/index.ts'
import { CAMPAIGN_PATH } from '../api.ts'
import { loadSecretsMessage, replyToWrite } from '../audience.ts'
import { UserError } from '../bot.ts'
import { getCampaignPath, type Caller } from '../caller.ts'
import { filterSuggestions } from '../lookups.ts'
import { startNews, stopNews } from '../news.ts'
import type { Reply } from '../messages.ts'
import type { Input, Subcommand, Suggestion } from '../subcommand.ts'
import { DICE } from './options.ts'

async function suggestUndoableEvents(caller: Caller, text: string): Promise<Suggestion[]> {
  const params = { path: getCampaignPath(caller), query: { order: 'desc' } } as const
  const { items, undoableSeqs } = await getData(
    caller.api.GET(`${CAMPAIGN_PATH}/events`, { params }),
  )
  const suggestions = items
    .filter(({ seq }) => undoableSeqs?.includes(seq))
    .map(({ seq, summary }) => ({ name: `${seq}: ${summary}`, value: seq }))
  return filterSuggestions(suggestions, text)
}

/** The API reads a bare number as seconds, which a GM rarely means. */
function requireUnit(text: string): string {
  if (/\p{L}/u.test(text)) return text
  throw new UserError(`by ("${text}") must have a unit, such as 3 rounds or 2 hours.`)
}

/** The API renders a clock step with only what a viewer may see. */
async function advanceClock(caller: Caller, { body }: Input): Promise<Reply> {
  const request = { params: { path: getCampaignPath(caller) }, body }
  const message = await getData(caller.api.as('discord').POST(`${CAMPAIGN_PATH}/clock`, request))
  // The step has succeeded, even if its events cannot be loaded.
  const ephemeralFollowUp = await loadSecretsMessage(caller).catch(() => undefined)
  return { ...message, isPublic: true, ephemeralFollowUp }
}

export const GM_SUBCOMMANDS: Subcommand[] = [
  {
    path: 'golem-gm clock',
    description: 'Advance the game time',
    options: [
      {
        name: 'by',
        pointer: '/by',
        description: 'A time with its unit, such as 1 pulse, 3 hours or 2 weeks',
        isRequired: true,
        parseText: requireUnit,
      },
      DICE,
    ],
    run: advanceClock,
  },
  {
    path: 'golem-gm next',
    description: 'Advance the game time to the next item of the schedule',
    options: [DICE],
    fixedFields: { until: 'next' },
    run: advanceClock,
  },
  {
    path: 'golem-gm undo',
    description: 'Undo an event',
    options: [
      // It is required, because the latest event can change while the GM types.
      {
        name: 'event',
        description: "The event's number",
        type: 'integer',
        isRequired: true,
        listSuggestions: suggestUndoableEvents,
      },
    ],
    async run(caller, { body, values }) {
      const request = {
        params: { path: { ...getCampaignPath(caller), seq: Number(values.event) } },
        body,
      }
      const call = caller.api.as('discord').POST(`${CAMPAIGN_PATH}/events/{seq}/undo`, request)
      return replyToWrite(caller, await getData(call))
    },
  },
  {
    path: 'golem-gm news',
    description: "Post the campaign's events in a channel, without its secrets",
    options: [{ name: 'channel', description: 'Omit it to stop the news', type: 'channel' }],
    async run(caller, { values: { channel } }) {
      await (channel ? startNews(caller, String(channel)) : stopNews(caller))
      return { content: channel ? `The news now goes to <#${channel}>.` : 'The news is stopped.' }
    },
  },
]
