/** The summaries of an edit and of the passage of time. Anyone who may see the construct reads them. */
import { isDeepStrictEqual } from 'node:util'
import {
  describeField,
  formatDifferences,
  listDifferences,
  type Difference,
} from '../../common/differences.ts'
import type { Construct } from '../../model/construct.ts'
import type { PlayerDirectory } from '../../model/player.ts'
import { getOwnerName } from '../../model/visibility.ts'
import type { AnyState } from '../../rules/kind.ts'

/** Whether `path` is an interval counter of a state, such as `secondsSinceDrying`, which every clock step changes. */
export function isIntervalCounter(path: string): boolean {
  return /seconds/i.test(path)
}

/** Never quotes the text: the log is permanent, and a GM may be moving a secret out of `notes`. */
function listNoteDifferences(
  path: 'notes' | 'gmNotes' | 'externalId' | 'imageUrl',
  previous: Construct,
  edited: Construct,
): Difference[] {
  const [before, after] = [previous[path], edited[path]]
  if (before === after) return []
  return [describeField(path, after ? (before ? 'rewritten' : 'added') : 'removed')]
}

/** Mentions `gmNotes` only if `isSecret`, which means that only a GM reads the event. */
export function formatEditSummary(
  players: PlayerDirectory,
  previous: Construct,
  edited: Construct,
  isSecret: boolean,
): string {
  const selectLabels = ({ name, ownerId, tags, location }: Construct): object => ({
    name,
    owner: getOwnerName(players, ownerId),
    tags,
    location,
  })
  const designDifferences = listDifferences(previous.design, edited.design)
  const verbs = [
    designDifferences.length > 0 && 'redesigned',
    edited.hidden !== previous.hidden && (edited.hidden ? 'hidden' : 'revealed'),
    edited.masked !== previous.masked && (edited.masked ? 'masked' : 'unmasked'),
    edited.archived !== previous.archived && (edited.archived ? 'archived' : 'unarchived'),
  ]
  const subject = `${previous.name} was ${verbs.filter(Boolean).join(' and ') || 'edited'}`
  return formatDifferences(subject, [
    ...listDifferences(selectLabels(previous), selectLabels(edited)),
    ...listNoteDifferences('notes', previous, edited),
    ...listNoteDifferences('externalId', previous, edited),
    ...listNoteDifferences('imageUrl', previous, edited),
    ...(isDeepStrictEqual(previous.metadata, edited.metadata)
      ? []
      : [describeField('metadata', 'changed')]),
    ...(isSecret ? listNoteDifferences('gmNotes', previous, edited) : []),
    ...designDifferences,
    ...listDifferences(previous.state, edited.state),
  ])
}

/** Returns an empty string if only interval counters differ. */
export function formatAdvanceSummary({ name, state }: Construct, advanced: AnyState): string {
  const differences = listDifferences(state, advanced).filter(
    ({ path }) => !isIntervalCounter(path),
  )
  return differences.length > 0 ? formatDifferences(name, differences) : ''
}
