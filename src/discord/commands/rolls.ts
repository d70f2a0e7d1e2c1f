/** The rolls that make a construct, at once or as a project. */
import { getData } from '../../client/index.ts'
import { normalizeName } from '../../common/normalize.ts'
import { escapeLabel } from '../../render/markup.ts'
import { CAMPAIGN_PATH } from '../api.ts'
import { listEventsSince, replyToWrite } from '../audience.ts'
import { loadActionButtons } from '../buttons.ts'
import { getCampaignPath, getCampaignQuery, requireCampaign, type Caller } from '../caller.ts'
import { findConstructId, suggestCollection } from '../lookups.ts'
import type { Message } from '../messages.ts'
import { prefixPointers, type Option, type Subcommand } from '../subcommand.ts'
import {
  ADEPT_SKILLS,
  CONSTRUCT,
  CRAFTER,
  defineInteger,
  DICE,
  GOLEM_HEIGHT,
  GOLEM_TYPE,
  MODIFIER,
  OBJECT_COMMANDS,
  OBJECT_DESIGN,
  OBJECT_SIZE,
  RANK,
} from './options.ts'

export const RITUAL_OPTIONS: Option[] = [
  ...prefixPointers('/design', [GOLEM_TYPE, GOLEM_HEIGHT, RANK]),
  ...ADEPT_SKILLS,
  defineInteger('extra-materials', '/extraMaterialsPercent', 'Extra materials, in percent'),
  MODIFIER,
  CRAFTER,
]

export const ANIMATION_OPTIONS: Option[] = [
  ...prefixPointers('/design', [...OBJECT_DESIGN, RANK]),
  defineInteger('base-chance', '/baseChance', 'The chance in percent, if no house rule gives it'),
  defineInteger('level', '/animator/level', "The animator's level"),
  defineInteger('intellect', '/animator/intellect', "The animator's intellect"),
  MODIFIER,
  CRAFTER,
]

const NAME: Option = {
  name: 'name',
  pointer: '/saveAs/name',
  description: 'Saves what the roll makes in the campaign, under this name',
}
const OWNER: Option = {
  name: 'owner',
  pointer: '/saveAs/owner',
  description: 'For a GM: the player who owns what is saved',
  listSuggestions: suggestCollection('players'),
}
const RETRIES = defineInteger(
  'retries',
  '/maxRetries',
  'How often to pay and try again after a failure',
)

/** The rendering of a roll does not mention the construct that it saved. Empty if it saved none. */
async function loadSavedConstructMessage(caller: Caller, name: string): Promise<Message> {
  const events = await listEventsSince(caller.api, requireCampaign(caller))
  const construct = events
    .flatMap(({ constructs }) => constructs)
    .findLast(
      (each) => each.version === 1 && normalizeName(each.name ?? '') === normalizeName(name),
    )
  if (!construct?.name) return {}
  const components = await loadActionButtons(caller, construct.id)
  return { content: `**${escapeLabel(construct.name)}** is saved in the campaign.`, components }
}

function defineRoll(
  name: string,
  description: string,
  apiPath: `/v1/${'rituals/binder-golem/attempts' | 'animations/attempts' | 'animations/failures'}`,
  options: Option[],
): Subcommand[] {
  const roll: Subcommand = {
    path: `golem ${name}`,
    description,
    options: [...options, DICE],
    async run(caller, { body, values }) {
      if (values.name) requireCampaign(caller)
      const params = getCampaignQuery(caller)
      const message = await getData(caller.api.as('discord').POST(apiPath, { params, body }))
      // The roll has succeeded, even if its construct cannot be loaded.
      const savedMessage = values.name
        ? await loadSavedConstructMessage(caller, String(values.name)).catch(() => ({}))
        : {}
      return replyToWrite(caller, { ...message, ...savedMessage })
    },
  }
  return [roll, { ...roll, path: `golem-gm secret ${name}`, fixedFields: { secret: true } }]
}

function defineProject(
  name: string,
  description: string,
  fixedFields: Subcommand['fixedFields'],
  options: Option[],
): Subcommand {
  return {
    path: `golem project ${name}`,
    description,
    options,
    fixedFields,
    async run(caller, { body }) {
      const request = { params: { path: getCampaignPath(caller) }, body }
      const call = caller.api.as('discord').POST(`${CAMPAIGN_PATH}/projects`, request)
      return replyToWrite(caller, await getData(call))
    },
  }
}

const PROJECT_OPTIONS = [{ ...NAME, description: 'Its name', isRequired: true }, RETRIES]

export const ROLLS: Subcommand[] = [
  ...defineRoll('ritual', "Roll a Binder golem's ritual", '/v1/rituals/binder-golem/attempts', [
    NAME,
    ...RITUAL_OPTIONS,
    OWNER,
  ]),
  ...defineRoll('animate', 'Roll to animate an object', '/v1/animations/attempts', [
    NAME,
    ...ANIMATION_OPTIONS,
    OWNER,
  ]),
  ...defineRoll('failure', 'Roll what a failed animation does', '/v1/animations/failures', [
    OBJECT_SIZE,
    OBJECT_COMMANDS,
  ]),
  defineProject('golem', 'Start to make a Binder golem', { kind: 'binder-golem' }, [
    ...RITUAL_OPTIONS,
    ...PROJECT_OPTIONS,
  ]),
  defineProject('object', 'Start to animate an object', { kind: 'animated-object' }, [
    ...ANIMATION_OPTIONS,
    ...PROJECT_OPTIONS,
  ]),
  defineProject('repair', 'Start to repair a construct', { action: { type: 'repair' } }, [
    { ...CONSTRUCT, pointer: '/construct', parseText: findConstructId },
    defineInteger('hit-points', '/action/hitPoints', 'The hit points to restore, if it has them'),
    CRAFTER,
  ]),
]
