import type { JSX } from 'preact'
import { getRequestBody } from '../api/openapi.tsx'
import { buildEntityChoices } from '../forms/choices.ts'
import { GmField, RemainingFields } from '../forms/field-groups.tsx'
import { DiceField, NumberField, SelectField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useSession } from '../identity/session.ts'
import { CrafterField } from './crafter-choice.tsx'
import type { Roll, RollMode } from './drafts.ts'
import { DESIGN_FORMS, ROLL_FORMS } from './form-catalog.ts'
import { OptionalLabelFields } from './label-fields.tsx'
import { OddsDetails, OddsSummary } from './odds.tsx'
import {
  CampaignLink,
  DesignCaption,
  isCrafterMissing,
  MissingCrafterNotice,
  type PanelProps,
} from './panel.tsx'
import { RollResultView } from './roll-result.tsx'
import { useRoll, type RollState } from './use-roll.ts'
import { VisibilityField } from './visibility.tsx'

type Props = PanelProps & { roll: Roll }

/** The keys of the form's value that every roll has, and that no generated field repeats. */
const SHARED_NAMES = [
  'design',
  'crafter',
  'construct',
  'rolls',
  'secret',
  'saveAs',
  'visibility',
  'maxRetries',
]
const MODE_TEXTS: Record<RollMode, { name: string; submitLabel: string }> = {
  save: { name: 'Make it now', submitLabel: 'Roll and save' },
  project: { name: 'As a project', submitLabel: 'Start as a project' },
  'roll-only': { name: 'Only roll', submitLabel: 'Roll' },
}

function CrafterRankButton({ kind, design, crafterChoice }: Props): JSX.Element | undefined {
  const { crafter } = crafterChoice
  const rank = crafter && DESIGN_FORMS[kind.id]?.findCrafterRank?.(crafter, design.value)
  if (typeof rank !== 'number' || rank === design.value.rank) return undefined
  return (
    <p>
      <button type="button" onClick={() => design.setValue({ ...design.value, rank })}>
        Use {crafter!.name}’s rank, {rank}
      </button>
    </p>
  )
}

function TargetField({ draft, targets }: RollState): JSX.Element | undefined {
  const { construct: targetId } = draft.value
  const choices = buildEntityChoices(targets)
  if (targetId !== undefined && !targets.some(({ id }) => id === targetId))
    choices.push({ value: targetId, name: 'A golem that is no longer active' })
  if (choices.length === 0) return undefined
  return (
    <SelectField
      pointer="/construct"
      label="Cast on"
      isWide
      choices={choices}
      emptyName="This design"
    />
  )
}

/** The fields for a roll's mode, visibility and saved construct. */
function CampaignFields({ state, ...props }: Props & { state: RollState }): JSX.Element {
  const { mode, modes, setMode, visibility } = state
  const isSaving = mode !== 'roll-only'
  return (
    <>
      {modes.length > 0 && (
        <div class="pills modes" role="group" aria-label="What the roll does">
          {modes.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === mode}
              onClick={() => setMode(each)}
            >
              {MODE_TEXTS[each].name}
            </button>
          ))}
        </div>
      )}
      {mode === 'project' && (
        <p class="hint">The crafter pays now, and the clock rolls when the work is due.</p>
      )}
      {!isSaving && modes.length > 0 && (
        <p class="hint">The roll is logged. What it makes is not saved, and cannot be later.</p>
      )}
      {isSaving && <TextField pointer="/saveAs/name" placeholder={props.kind.name} />}
      {mode === 'project' && (
        <NumberField
          pointer="/maxRetries"
          label="Retries"
          placeholder="0"
          hint="Each is paid for."
        />
      )}
      <VisibilityField choice={visibility} />
      {isSaving && <OptionalLabelFields pointer="/saveAs" />}
    </>
  )
}

export function RollPanel(props: Props): JSX.Element {
  const { roll, design, crafterChoice } = props
  const { campaignId } = useSession()
  const { canPlay } = usePermissions()
  const state = useRoll(props)
  const { draft, mode, odds, submitRoll } = state
  const { Fields, names } = ROLL_FORMS[roll.id] ?? {}
  const canRoll =
    !campaignId || (canPlay && crafterChoice.isLoaded && !isCrafterMissing(crafterChoice))
  const hasTarget = draft.value.construct !== undefined

  return (
    <section class="panel task" aria-label={roll.name}>
      {!hasTarget && <DesignCaption {...props} />}
      <OddsSummary odds={odds} />
      <div class="roll">
        <Form
          draft={draft}
          keepsDraft
          onSubmit={canRoll ? submitRoll : undefined}
          submitLabel={MODE_TEXTS[mode].submitLabel}
          previewError={odds.error}
        >
          <MissingCrafterNotice choice={crafterChoice} />
          <TargetField {...state} />
          <CrafterField choice={crafterChoice} />
          {roll.canSave && <CrafterRankButton {...props} />}
          {Fields && <Fields hasCrafter={!!crafterChoice.crafter} />}
          <RemainingFields
            pointer=""
            selectSchema={() => getRequestBody(roll.path).schema}
            omittedNames={[...SHARED_NAMES, ...(names ?? []), ...(campaignId ? ['seed'] : [])]}
            primaryNames={names ? undefined : roll.primaryFields}
          />
          {canRoll && campaignId && <CampaignFields {...props} state={state} />}
          {canRoll && (
            <GmField pointer="/rolls">
              <DiceField />
            </GmField>
          )}
          {!campaignId && roll.canSave && (
            <p class="hint">
              <CampaignLink /> before you roll, to keep what the roll makes.
            </p>
          )}
        </Form>
        <RollResultView roll={roll} design={design.value} />
        {odds.data && !odds.error && <OddsDetails odds={odds.data} />}
      </div>
    </section>
  )
}
