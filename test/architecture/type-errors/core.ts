import type { UnitOfWork } from '../../../src/application/unit-of-work.ts'
import type { Actor } from '../../../src/model/actor.ts'
import type { Token } from '../../../src/model/token.ts'
import { buildInsert, type Row } from '../../../src/store/sql.ts'

declare const unit: UnitOfWork
declare const token: Token
declare const eventRow: Omit<Row<'Event'>, 'secretTo'>

unit.appendEvent({ type: 'event.undone', result: { undone: 1 } })
// @ts-expect-error The result of another event type.
unit.appendEvent({ type: 'clock.advanced', result: { undone: 1 } })
// @ts-expect-error An unknown event type.
unit.appendEvent({ type: 'clock.advnced' })

buildInsert('events', [{ ...eventRow, secretTo: null }])
// @ts-expect-error A misspelled column.
buildInsert('events', [{ ...eventRow, secretTO: null }])
// @ts-expect-error A column of the wrong type.
buildInsert('events', [{ ...eventRow, secretTo: 1 }])
// @ts-expect-error A column that the contract does not have.
buildInsert('events', [{ ...eventRow, secretTo: null, tokenID: token.id }])

// @ts-expect-error A misspelled field.
export const actor: Actor = { tokenID: token.id, name: token.name, role: token.role }
