import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { isUnmasked } from '../api/entities.ts'
import { Gauges } from '../board/construct-summary.tsx'
import { formatCount, formatLabel } from '../format.ts'
import type { Constructs } from '../live/campaign-data.ts'
import { Dialog } from '../ui/dialog.tsx'
import { ActionForm } from './action-form.tsx'
import { ActionMenu } from './action-menu.tsx'
import { ActionResult, hasResultDetails } from './action-result.tsx'
import { findAction, type ActionRequest } from './offered-actions.ts'
import type { ActionResponse } from './send-action.ts'

const TYPES_WITH_GAUGES = ['damage', 'repair', 'heal', 'fuel']

interface Props {
  request: ActionRequest
  constructs: Constructs
  onClose: () => void
}

/** The menu of actions, then an action's form, and then its result if a toast cannot hold it. */
function ActionDialog({ request, constructs, onClose }: Props): JSX.Element | undefined {
  const [type, setType] = useState(request.type)
  const [response, setResponse] = useState<ActionResponse>()
  const members = request.constructIds.flatMap((id) => constructs.get(id) ?? []).filter(isUnmasked)
  // Someone else may have removed or masked the constructs.
  const isObsolete = !response && !members.some((member) => !type || findAction(member, type))
  useEffect(() => {
    if (isObsolete) onClose()
  }, [isObsolete])
  if (isObsolete) return undefined

  const member = members.length === 1 ? members[0] : undefined
  const subject = member?.name ?? formatCount(request.constructIds.length, 'construct')

  function renderContents(): JSX.Element {
    if (!type) return <ActionMenu members={members} onChoose={setType} />
    if (response) {
      return (
        <>
          <ActionResult response={response} />
          <div class="buttons">
            <button class="primary" onClick={onClose}>
              Done
            </button>
            {type === 'attack' && (
              <button onClick={() => setResponse(undefined)}>Attack again</button>
            )}
          </div>
        </>
      )
    }
    return (
      <>
        {member && TYPES_WITH_GAUGES.includes(type) && <Gauges construct={member} />}
        <ActionForm
          type={type}
          members={members}
          onDone={(result) =>
            type === 'attack' || hasResultDetails(result) ? setResponse(result) : onClose()
          }
        />
      </>
    )
  }

  // A dialog applies `autofocus` only as it opens, so each form has its own.
  return (
    <Dialog
      key={type}
      title={type ? `${subject}: ${formatLabel(type)}` : subject}
      onClose={onClose}
    >
      <div class="action-dialog">{renderContents()}</div>
    </Dialog>
  )
}

/** The caller renders `dialog`. `openDialog` keeps its identity. */
export function useActionDialog(constructs: Constructs): {
  dialog?: JSX.Element
  openDialog: (request: ActionRequest) => void
} {
  const [request, setRequest] = useState<ActionRequest>()
  // A late response to a closed dialog must not close the next one.
  const closeDialog = (): void =>
    setRequest((current) => (current === request ? undefined : current))
  const dialog = request && (
    <ActionDialog request={request} constructs={constructs} onClose={closeDialog} />
  )
  return { dialog, openDialog: setRequest }
}
