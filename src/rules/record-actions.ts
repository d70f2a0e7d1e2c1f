/** The actions that concern a construct's record, and so are the same for every kind. */
import { createConflictError } from '../common/domain-error.ts'
import { defineStrictObject, defineText } from '../common/schema.ts'
import type { KindTypes } from './kind.ts'
import { createActionDefiner } from './define-action.ts'
import type { Action } from './action-types.ts'

const defineAction = createActionDefiner<KindTypes>()

const noteAction = defineAction({
  type: 'note',
  description: "Writes a line in the construct's history, and changes nothing else.",
  input: defineStrictObject({ text: defineText(undefined, 1000) }),
  example: { text: 'Held the bridge at Seagate.' },
  isOpenWhenArchived: true,
  apply: ({ name, state }, { text }) => ({ state, summary: `${name}: ${text}` }),
})

const archiveAction = defineAction({
  type: 'archive',
  description:
    'Removes the construct from the default list, and stops game time for it. Its record is kept.',
  input: defineStrictObject({}),
  example: {},
  apply: ({ name, state }) => ({ state, archived: true, summary: `${name} was archived` }),
})

/** It is GM only, because otherwise a player could stop the clock for their own construct at will. */
export const unarchiveAction = defineAction({
  type: 'unarchive',
  description: 'GM only. Returns the construct to play, in the state in which it was archived.',
  input: defineStrictObject({}),
  example: {},
  isGmOnly: true,
  isOpenWhenArchived: true,
  apply({ name, state, archived }) {
    if (!archived) throw createConflictError('not-archived', `${name} is not archived.`)
    return { state, archived: false, summary: `${name} returned from the archive` }
  },
})

export const RECORD_ACTIONS: Action[] = [noteAction, archiveAction, unarchiveAction]
