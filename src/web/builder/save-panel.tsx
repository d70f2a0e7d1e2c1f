import type { JSX } from 'preact'
import { readBody, toRequestBody } from '../api/client.ts'
import { useDraft } from '../forms/draft.ts'
import { NumberField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession, useSession } from '../identity/session.ts'
import { isEqual } from '../json.ts'
import { buildHref, pushRoute } from '../route.ts'
import { CrafterField } from './crafter-choice.tsx'
import { combineDrafts, useLabelsDraft, type Roll } from './drafts.ts'
import { OptionalLabelFields } from './label-fields.tsx'
import {
  CampaignLink,
  DesignCaption,
  isCrafterMissing,
  MissingCrafterNotice,
  type PanelProps,
} from './panel.tsx'
import { useRollResultDraft } from './roll-result.tsx'
import { useVisibilityChoice, VisibilityField } from './visibility.tsx'

/** Warns that saving a design that has just been rolled does not save the roll's outcome. */
function RolledNotice({ roll, design }: { roll: Roll; design: object }): JSX.Element | undefined {
  const result = useRollResultDraft(roll).value
  if (!result || !isEqual(result.design, design)) return undefined
  return (
    <p class="notice">
      Your last {roll.name} roll{' '}
      {result.saved ? `already saved ${result.saved.name}` : 'saved nothing'}. Saving here adds a
      new construct, and ignores that roll.
    </p>
  )
}

function SaveForm(props: PanelProps): JSX.Element {
  const { kind, design, crafterChoice } = props
  const { api, path, role } = useCampaignSession()
  // A crafter pays here only for a kind that has no roll.
  const isPurchase = !kind.rolls.some(({ canSave }) => canSave)
  const crafter = isPurchase ? crafterChoice.crafter : undefined
  const visibility = useVisibilityChoice(crafter)
  const labels = useLabelsDraft(kind)
  const count = useDraft<unknown>(`count:${kind.id}`, undefined)
  const parts = { design, count, crafter: crafterChoice.draft, visibility: visibility.draft }

  async function saveConstruct(): Promise<void> {
    const body = toRequestBody({
      name: kind.name,
      ...labels.value,
      ...visibility.labels,
      kind: kind.id,
      design: design.value,
      crafter: crafter?.id,
      count: count.value === 1 ? undefined : count.value,
    })
    await readBody(api.POST('/v1/campaigns/{id}/constructs', { params: { path }, body }))
    count.reset()
    pushRoute(buildHref('board'))
  }

  const canSave = crafterChoice.isLoaded && !isCrafterMissing(crafterChoice)
  return (
    <Form
      draft={combineDrafts(labels, parts)}
      onSubmit={canSave ? saveConstruct : undefined}
      submitLabel={isPurchase ? 'Save' : 'Save without a roll'}
    >
      <MissingCrafterNotice choice={crafterChoice} />
      <TextField pointer="/name" placeholder={kind.name} isWide />
      {role === 'gm' && (
        <>
          <NumberField pointer="/count" label="Copies" placeholder="1" hint="They are numbered." />
          <VisibilityField choice={visibility} />
        </>
      )}
      {isPurchase && <CrafterField choice={crafterChoice} />}
      <OptionalLabelFields pointer="" />
    </Form>
  )
}

export function SavePanel(props: PanelProps): JSX.Element {
  const { campaignId } = useSession()
  const savingRolls = props.kind.rolls.filter(({ canSave }) => canSave)
  return (
    <section class="panel task" aria-label="Save">
      <h2>Add it to the party</h2>
      <DesignCaption {...props} />
      {savingRolls.map((roll) => (
        <RolledNotice key={roll.id} roll={roll} design={props.design.value} />
      ))}
      {campaignId ? (
        <SaveForm {...props} />
      ) : (
        <p>
          <CampaignLink /> to save it. Your design is kept in this tab.
        </p>
      )}
    </section>
  )
}
