import type { JSX } from 'preact'
import type { ActionLayout } from '../../client/index.ts'
import type { Construct } from '../api/entities.ts'
import { formatLabel } from '../format.ts'
import { useDraft, type Draft } from '../forms/draft.ts'
import { Form } from '../forms/form.tsx'
import { setProperty, type JsonObject } from '../json.ts'
import { ActionFields } from './action-fields.tsx'
import { AttackOdds, useAttackOdds } from './attack-odds.tsx'
import { findAttackInput, requireAttackInput } from './attack-request.ts'
import { FIELD_SETS } from './field-sets.tsx'
import { findAction } from './offered-actions.ts'
import { useActionSender, type ActionResponse } from './send-action.ts'

interface Props {
  type: string
  /** At least one has an action of `type`. */
  members: Construct[]
  onDone: (response: ActionResponse) => void
}

interface VariantProps {
  action: ActionLayout
  members: Construct[]
  draft: Draft<JsonObject>
  send: (input: object) => Promise<void>
}

/** Keeps the fields that every one of `actions` has, or else those of the first. */
function mergeActions(actions: ActionLayout[]): ActionLayout {
  const first = actions[0]!
  const fields = first.fields.filter((each) =>
    actions.every((other) => other.fields.includes(each)),
  )
  // Systems describe a target by different figures, and the form needs one of them.
  return first.type === 'attack' || fields.length === 0 ? first : { ...first, fields }
}

/** The weapon and the target are kept for the next attack. */
function AttackForm({ action, members, draft, send }: VariantProps): JSX.Element {
  const odds = useAttackOdds(members, findAttackInput(action, draft.value))
  async function rollAttack(value: JsonObject): Promise<void> {
    await send(requireAttackInput(action, value))
    draft.setValue(setProperty(value, 'rolls', undefined))
  }
  return (
    <Form
      draft={draft}
      onSubmit={rollAttack}
      submitLabel="Roll the attack"
      keepsDraft
      previewError={odds.error}
      errorPrefix="/action"
    >
      <ActionFields action={action} members={members} />
      <AttackOdds query={odds} />
    </Form>
  )
}

function DefaultForm({ action, members, draft, send }: VariantProps): JSX.Element {
  const fieldSet = FIELD_SETS[action.type]
  const rollsDice = fieldSet ? fieldSet.rollsDice?.(draft.value) : action.fields.includes('/rolls')
  return (
    <Form
      draft={draft}
      onSubmit={send}
      submitLabel={fieldSet?.submitLabel ?? formatLabel(action.type)}
      submitsOnEnter={!rollsDice}
      errorPrefix="/action"
    >
      <ActionFields action={action} members={members} />
    </Form>
  )
}

export function ActionForm({ type, members, onDone }: Props): JSX.Element {
  const sendAction = useActionSender()
  const capableMembers = members.filter((member) => findAction(member, type))
  const action = mergeActions(capableMembers.map((member) => findAction(member, type)!))
  // A group's fields depend on its kinds, and a draft must not hold a field that is not shown.
  const kindIds = [...new Set(capableMembers.map(({ kind }) => kind))].join()
  const draftOwner = members.length > 1 ? kindIds : members[0]!.id
  const draft = useDraft<JsonObject>(`action:${draftOwner}:${type}`, {})
  const send = async (input: object): Promise<void> =>
    onDone(await sendAction(members, type, input))
  const Variant = type === 'attack' ? AttackForm : DefaultForm
  return <Variant action={action} members={capableMembers} draft={draft} send={send} />
}
