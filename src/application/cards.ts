/**
 * The cards of commands. Each is built from a result that is already filtered for its caller. A card of
 * several constructs has only what a viewer may see, because a GM posts it without checking each one.
 */
import { formatCount, formatRemainder } from '../common/format.ts'
import { getOwnProperty } from '../common/merge-patch.ts'
import type { ConstructView } from '../model/construct.ts'
import type { EventConstruct, Event } from '../model/event-schemas.ts'
import { sortByPriority } from '../model/event-summaries.ts'
import type { Change } from '../model/event.ts'
import { isMaskedChange } from '../model/masked-events.ts'
import { isVisible, VIEWER } from '../model/visibility.ts'
import { listActions } from '../rules/actions.ts'
import { buildField, formatLabel, type Card, type CardSection } from '../rules/card.ts'
import { getKind } from '../rules/catalog.ts'
import { buildDiceSections } from '../rules/dice.ts'
import { buildResultCard } from '../rules/result-card.ts'
import type { ActionResult } from './actions/apply-action.ts'
import type { GroupActionResult } from './actions/apply-group-action.ts'
import type { ClockResult } from './clock.ts'
import type { ViewerEvent } from './history/viewer-event.ts'

const MAX_LISTED_CONSTRUCTS = 20

const NO_VISIBLE_CHANGE = 'Nothing visible changed'

/** The summary names both parties, and says whether the hit was applied. */
const OMITTED_ATTACK_FIELDS = {
  attacker: null,
  target: null,
  hit: null,
  applied: null,
  hitId: null,
}

/** Lists the first constructs with their statuses. */
function buildStatusSections(constructs: Pick<EventConstruct, 'name' | 'state'>[]): CardSection[] {
  if (constructs.length === 0) return []
  const fields = constructs
    .slice(0, MAX_LISTED_CONSTRUCTS)
    .map(({ name, state }) =>
      buildField(name ?? 'A construct', formatLabel(state?.status ?? 'removed')),
    )
  const lines = formatRemainder(constructs.length - fields.length)
  return [{ title: 'Constructs', fields, lines }]
}

function buildEventCard(
  title: string,
  construct: ConstructView,
  event: Event,
  hasState: boolean,
): Card {
  const kind = getKind(construct)
  const action = listActions(kind).find(({ type }) => event.type === `action.${type}`)!
  const card = buildResultCard(title, event.summary, action.result, {
    ...event.result,
    ...OMITTED_ATTACK_FIELDS,
  })
  const stateSections = hasState ? [kind.buildStateCard(construct.sheet, construct.state)] : []
  return {
    ...card,
    sections: [...stateSections, ...card.sections, ...buildDiceSections(event.dice)],
  }
}

export function buildActionCard({ construct, event }: ActionResult): Card {
  return buildEventCard(
    `${construct.name}: ${event.type.replace('action.', '')}`,
    construct,
    event,
    true,
  )
}

export function getSavedTargetId({ result }: Event): string | undefined {
  const id = getOwnProperty(result, 'target')
  return typeof id === 'string' ? id : undefined
}

function hasVisibleFigures({ changes }: ViewerEvent, constructId: string): boolean {
  return changes.some((change) => change.entityId === constructId && !isMaskedChange(change))
}

/** For an attack on a saved target. */
export function buildAttackCard(result: ActionResult, viewerEvent: ViewerEvent): Card {
  const { event } = viewerEvent
  if (!event) return { title: 'Attack', subtitle: NO_VISIBLE_CHANGE, fields: [], sections: [] }
  const { id, name } = result.construct
  const isAttackerVisible = event.constructs.some((construct) => construct.id === id)
  const title = isAttackerVisible ? `${name}: attack` : 'Attack'
  return buildEventCard(title, result.construct, event, hasVisibleFigures(viewerEvent, id))
}

function listFirstLines(lines: string[]): string[] {
  const remainder = formatRemainder(lines.length - MAX_LISTED_CONSTRUCTS)
  return [...lines.slice(0, MAX_LISTED_CONSTRUCTS), ...remainder]
}

function formatChange({ summary, result }: Change): string {
  const notes = getOwnProperty(result, 'notes')
  return typeof notes === 'string' ? `${summary}. ${notes}` : summary
}

export function buildGroupCard(
  { event, rejected }: GroupActionResult,
  viewerEvent: ViewerEvent,
): Card {
  const { changes } = viewerEvent
  const targetId = getSavedTargetId(event)
  // A reason can name the target, or describe its state.
  const hasReasons = !targetId || hasVisibleFigures(viewerEvent, targetId)
  const sections = [
    { title: 'Results', lines: changes.map(formatChange) },
    {
      title: 'Rejected',
      lines: rejected.flatMap(({ name, hidden, masked, detail }) => {
        if (!name || hidden) return []
        return hasReasons && !masked ? `${name}: ${detail}` : name
      }),
    },
  ]
  return {
    title: `Group: ${String(getOwnProperty(event.result, 'action'))}`,
    subtitle: changes.length === 0 ? NO_VISIBLE_CHANGE : '',
    fields: [],
    sections: sections.flatMap(({ title, lines }) =>
      lines.length > 0 ? { title, lines: listFirstLines(lines) } : [],
    ),
  }
}

export function buildBatchCard({ items }: { items: ConstructView[] }): Card {
  const visibleItems = items.filter((item) => isVisible(item, VIEWER))
  return {
    title: `Saved ${formatCount(visibleItems.length, 'construct')}`,
    subtitle: '',
    fields: [],
    sections: buildStatusSections(visibleItems),
  }
}

export function buildClockCard(
  result: ClockResult,
  { changes }: ViewerEvent,
  projectSummaries: string[],
): Card {
  const withNewStatus = changes.filter(({ transition }) => transition === 'status')
  return {
    title: `The clock advanced ${result.by.text}`,
    subtitle: '',
    fields: [
      buildField('Game time', result.gameTime.text),
      buildField('Constructs changed', changes.length),
      buildField('With a new status', withNewStatus.length),
    ],
    sections: [
      ...buildStatusSections(sortByPriority(changes)),
      ...(projectSummaries.length > 0 ? [{ title: 'Projects', lines: projectSummaries }] : []),
    ],
  }
}

export function buildUndoCard({ gameTime }: Event, { event }: ViewerEvent): Card {
  return {
    title: 'Undo',
    subtitle: event?.summary ?? '',
    fields: [buildField('Game time', gameTime.text)],
    sections: buildStatusSections(event?.constructs ?? []),
  }
}
