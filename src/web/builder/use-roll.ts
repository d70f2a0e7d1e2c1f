/** The drafts of a roll's form, and the requests that they make. */
import { readBody, toRequestBody, type Schemas } from '../api/client.ts'
import { isUnmasked, type Construct } from '../api/entities.ts'
import { useQuery, type Query } from '../api/use-query.ts'
import type { Draft } from '../forms/draft.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { setProperty, type JsonObject } from '../json.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref, pushRoute } from '../route.ts'
import {
  combineDrafts,
  useLabelsDraft,
  useRollModeDraft,
  useRollOptionsDraft,
  type Roll,
  type RollMode,
} from './drafts.ts'
import { ROLL_FORMS } from './form-catalog.ts'
import type { Odds } from './odds.tsx'
import type { PanelProps } from './panel.tsx'
import { useRollResultDraft, type RollResult } from './roll-result.tsx'
import { useVisibilityChoice, type VisibilityChoice } from './visibility.tsx'

type RollResponse = Pick<RollResult, 'breakdown' | 'seq' | 'unusedRolls'> & {
  card?: Schemas['Card']
  construct?: RollResult['saved']
}

export interface RollState {
  draft: Draft<JsonObject>
  mode: RollMode
  /** Empty if there is no choice. */
  modes: RollMode[]
  setMode: (mode: RollMode) => void
  visibility: VisibilityChoice
  /** The saved constructs that the roll may be made for. */
  targets: Construct[]
  odds: Query<Odds | undefined>
  submitRoll: () => Promise<void>
}

export function useRoll(props: PanelProps & { roll: Roll }): RollState {
  const { kind, roll, design, crafterChoice } = props
  const { api, path, campaignId } = useCampaignSession()
  const { canPlay, canChange } = usePermissions()
  const { crafter, candidates } = crafterChoice
  const options = useRollOptionsDraft(roll)
  const labels = useLabelsDraft(kind)
  const result = useRollResultDraft(roll)
  const visibility = useVisibilityChoice(crafter)

  const modeDraft = useRollModeDraft(roll)
  const projectModes: RollMode[] = roll.canBeProject && candidates.length > 0 ? ['project'] : []
  const modes: RollMode[] = canPlay && roll.canSave ? ['save', ...projectModes, 'roll-only'] : []
  const mode = modes.find((each) => each === modeDraft.value) ?? modes[0] ?? 'roll-only'

  const constructs = useConstructs()
  const targets = [...(roll.canTarget ? constructs.values() : [])]
    .filter(isUnmasked)
    .filter((each) => each.kind === kind.id && each.state.status === 'active' && canChange(each))
  const { construct: targetId, rolls, seed, maxRetries, ...typedOptions } = options.value
  const target = targets.find(({ id }) => id === targetId)
  const personProperty = ROLL_FORMS[roll.id]?.personProperty
  const baseRequest = {
    ...(crafter && personProperty
      ? setProperty(typedOptions, personProperty, undefined)
      : typedOptions),
    crafter: crafter?.id,
    design: target?.design ?? design.value,
  }

  const odds = useQuery(async () => {
    if (!roll.oddsPath || !crafterChoice.isLoaded) return undefined
    const request = { body: toRequestBody(baseRequest), params: { query: { explain: true } } }
    return readBody<Odds>(api.POST(roll.oddsPath, request))
  }, [baseRequest, crafterChoice.isLoaded])

  function buildRequest(): JsonObject {
    if (!campaignId) return { ...baseRequest, rolls, seed }
    const saveAs = { name: kind.name, ...labels.value, ...visibility.labels }
    return {
      ...baseRequest,
      rolls,
      secret: visibility.isSecret,
      ...(mode !== 'roll-only' && { saveAs }),
      // A construct that has left the board is sent too, so that the roll is not for the design.
      ...(targetId !== undefined && { construct: targetId, design: undefined }),
    }
  }

  async function startProject(): Promise<void> {
    const body = toRequestBody({ ...buildRequest(), kind: kind.id, maxRetries })
    await readBody(api.POST('/v1/campaigns/{id}/projects', { params: { path }, body }))
    labels.reset()
    pushRoute(buildHref('workshop'))
  }

  async function performRoll(): Promise<void> {
    const params = { query: { explain: true, includeCard: true } }
    const { card, breakdown, seq, construct, unusedRolls } = await readBody<RollResponse>(
      api.POST(roll.path, { params, body: toRequestBody(buildRequest()) }),
    )
    const { id = '', name = '', hidden, masked } = construct ?? {}
    result.setValue({
      card: card!,
      breakdown,
      seq,
      unusedRolls,
      rolledAt: Date.now(),
      design: target ? undefined : design.value,
      isSecret: visibility.isSecret,
      wasSaveRequested: mode === 'save',
      saved: construct && { id, name, hidden, masked },
    })
    if (construct && roll.canSave) labels.reset()
  }

  async function submitRoll(): Promise<void> {
    await (mode === 'project' ? startProject() : performRoll())
    // Physical dice are for one roll.
    options.setValue(setProperty(options.readValue(), 'rolls', undefined))
  }

  const draft = combineDrafts(options, {
    design,
    saveAs: labels,
    crafter: crafterChoice.draft,
    visibility: visibility.draft,
  })
  return { draft, mode, modes, setMode: modeDraft.setValue, visibility, targets, odds, submitRoll }
}
