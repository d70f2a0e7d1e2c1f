import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ActionLayout } from '../../client/index.ts'
import { FIELD_SETS } from '../actions/field-sets.tsx'
import { useActionLister, type ActionRequest } from '../actions/offered-actions.ts'
import { useActionSender } from '../actions/send-action.ts'
import { isUnmasked, type Construct, type VisibleConstruct } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { formatLabel } from '../format.ts'
import { buildHref } from '../route.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { ConstructSummary, StatusBadge } from './construct-summary.tsx'

interface Props {
  construct: VisibleConstruct
  /** Undefined unless the user is selecting a group. */
  isSelected?: boolean
  /** Both callbacks must keep their identity, or every card is rendered again. */
  onToggle: (constructId: string) => void
  onRequest: (request: ActionRequest) => void
}

interface QuickActionsProps {
  construct: Construct
  actions: ActionLayout[]
  onOpen: (type: string) => void
}

function QuickActions({ construct, actions, onOpen }: QuickActionsProps): JSX.Element {
  const sendAction = useActionSender()
  const quickTypes = [...getKind(construct.kind).layout.quickActions, 'unarchive']
  const quickActions = quickTypes.flatMap((type) => actions.filter((each) => each.type === type))
  return (
    <div class="quick">
      {quickActions.map(({ type, needsInput }) =>
        needsInput || FIELD_SETS[type] ? (
          <button key={type} onClick={() => onOpen(type)}>
            {formatLabel(type)}
          </button>
        ) : (
          <CommandButton key={type} onPress={() => sendAction([construct], type)}>
            {formatLabel(type)}
          </CommandButton>
        ),
      )}
    </div>
  )
}

function CardContents({ construct, isSelected, onToggle, onRequest }: Props): JSX.Element {
  const { id, name, state } = construct
  const actions = useActionLister()(construct)
  const isSelectable = actions.length > 0 && isSelected !== undefined
  const hasButtons = actions.length > 0 && !isSelectable
  const openDialog = (type?: string): void => onRequest({ type, constructIds: [id] })
  return (
    <article class="panel construct" aria-label={name} data-status={state.status}>
      <div class="heading">
        <h2>
          {isSelectable ? (
            <label>
              <input type="checkbox" checked={isSelected} onChange={() => onToggle(id)} />
              {name}
            </label>
          ) : (
            <a href={buildHref(`construct/${id}`)}>{name}</a>
          )}
        </h2>
        <StatusBadge construct={construct} />
        {hasButtons && (
          <button class="icon-button" aria-label="More actions" onClick={() => openDialog()}>
            •••
          </button>
        )}
      </div>
      <ConstructSummary construct={construct} />
      {hasButtons && isUnmasked(construct) && (
        <QuickActions construct={construct} actions={actions} onOpen={openDialog} />
      )}
    </article>
  )
}

/** Preact skips an element that has kept its identity. */
export function ConstructCard(props: Props): JSX.Element {
  const { construct, isSelected, onToggle, onRequest } = props
  return useMemo(() => <CardContents {...props} />, [construct, isSelected, onToggle, onRequest])
}
