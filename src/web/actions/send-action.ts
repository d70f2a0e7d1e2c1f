import { readBody, type Schemas } from '../api/client.ts'
import { sendOrConfirm, sendWithConfirmation } from '../api/confirmed-write.ts'
import type { Construct, ProblemItem } from '../api/entities.ts'
import { RequestError } from '../api/request-error.ts'
import { formatCount, formatLabel } from '../format.ts'
import { formatApiText } from '../forms/error-text.ts'
import { useCampaignSession } from '../identity/session.ts'
import { requireConfirmation } from '../ui/confirmation.ts'

export type ActionResponse = Schemas['ActionResult'] | Schemas['GroupActionResult']

type Action = Schemas['Action']

const LEADING_FIELD_PATH = /^[a-z][\w.]*(?= (is|must) )/

/** A reason usually begins with the name already. */
export function formatRejection(name: string | null | undefined, detail: string): string {
  const text = formatApiText(detail)
  if (!name || text.startsWith(name)) return text
  return `${name}: ${text.replace(LEADING_FIELD_PATH, (path) => formatLabel(path.split('.').at(-1)!))}`
}

/** Throws unless some members can act, and the user agrees to leave out the others. */
async function confirmPartialAction(
  rejections: ProblemItem[],
  members: Construct[],
): Promise<void> {
  const remainingCount = members.length - rejections.length
  const { pointer, detail } = rejections[0]!
  const isSharedFieldError =
    pointer.startsWith('/action/') && rejections.every((other) => other.detail === detail)
  if (remainingCount === 0 && isSharedFieldError) throw RequestError.forField(pointer, detail)

  const names = new Map(members.map(({ id, name }) => [id, name]))
  const message = rejections
    .map((each) => formatRejection(names.get(each.construct!), each.detail))
    .join('\n\n')
  if (remainingCount === 0)
    throw new RequestError({ status: 409, detail: `Nothing changed.\n\n${message}` })
  await requireConfirmation({
    title: `Leave out ${formatCount(rejections.length, 'construct')}?`,
    message,
    confirmLabel: `Continue with ${remainingCount}`,
  })
}

/** Returns a function that sends an action to one construct, or to several as one event. */
export function useActionSender(): (
  members: Construct[],
  type: string,
  input?: object,
) => Promise<ActionResponse> {
  const { api, path } = useCampaignSession()

  function sendToConstruct({ id }: Construct, body: Action): Promise<ActionResponse> {
    const params = { path: { ...path, constructId: id } }
    return readBody(
      api.POST('/v1/campaigns/{id}/constructs/{constructId}/actions', { params, body }),
    )
  }

  function sendToGroup(members: Construct[], action: Action): Promise<ActionResponse> {
    const ids = members.map(({ id }) => id)
    return sendOrConfirm(
      ['group-action', ids, action],
      (continueOnError) => {
        const body = { targets: { ids }, action, continueOnError }
        return readBody(api.POST('/v1/campaigns/{id}/actions', { params: { path }, body }))
      },
      async (error) => {
        const { errors = [], code } = error.problem
        if (!errors[0]?.construct || code === 'confirmation-required') throw error
        await confirmPartialAction(errors, members)
      },
    )
  }

  return (members, type, input) =>
    sendWithConfirmation(
      ['action', members.map(({ id }) => id), type, input],
      (confirm) => {
        // The API validates what a form has collected.
        const action = { ...input, type, confirm } as Action
        return members.length > 1
          ? sendToGroup(members, action)
          : sendToConstruct(members[0]!, action)
      },
      { title: 'Accept these changes?', confirmLabel: 'Continue anyway' },
    )
}
