/** Reads a GM's request to create or edit a crafter. */
import { Type } from 'typebox'
import {
  createConflictError,
  createInvalidFieldError,
  prefixErrorPointers,
} from '../../common/domain-error.ts'
import { createMergePatch } from '../../common/json-diff.ts'
import {
  applyMergePatch,
  getOwnProperty,
  isObject,
  type JsonObject,
} from '../../common/merge-patch.ts'
import { findName, normalizePersonName } from '../../common/names.ts'
import { defineText } from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import {
  CRAFTER_LABELS,
  getCrafterSystem,
  MAX_CRAFTERS,
  type Crafter,
} from '../../model/crafter.ts'
import { addAmounts, flattenAmounts, getAmount, listShortfalls } from '../../model/resources.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import type { Cost } from '../../rules/crafter.ts'
import { readOwnerId, revealOwner } from '../constructs/people.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { findCrafter } from './select.ts'

const defineAmounts = (description: string): Type.TUnsafe<JsonObject> =>
  Type.Unsafe({ type: 'object', additionalProperties: true, description })

/** Any other field is a figure or a stock, whose schema depends on the system. */
export const CrafterChanges = Type.Partial(
  Type.Object({
    ...CRAFTER_LABELS,
    state: defineAmounts(
      'Sets what is left, such as `{ "FT": 12 }`. Null stops the tracking of a stock.',
    ),
    add: defineAmounts(
      'Adds to what is left, such as `{ "silver": 500 }`. An amount may be negative.',
    ),
    reason: defineText('For the history.'),
  }),
  { additionalProperties: true },
)

export function assertCrafterValid(
  campaign: Campaign,
  { id, name, hidden, playerId }: Crafter,
): void {
  if (hidden && playerId !== null)
    throw createInvalidFieldError('/hidden', 'Only a crafter with no `player` can be `hidden`.')
  if ((findCrafter(campaign, { role: 'gm' }, name)?.id ?? id) !== id)
    throw createConflictError(
      'name-taken',
      `Another crafter has the \`name\` ${name}. Choose another.`,
      '/name',
    )
  if (!campaign.crafters.has(id) && campaign.crafters.size >= MAX_CRAFTERS)
    throw createConflictError(
      'campaign-full',
      `A campaign must not exceed ${MAX_CRAFTERS} crafters. Delete some first.`,
    )
}

/** Applies a merge patch whose keys, such as `Rag & String` in `ranks`, may spell an entry in any way. */
function applyNamedPatch(target: JsonObject, patch: JsonObject): unknown {
  const entries = Object.entries(patch).map(([field, value]) => {
    const record = getOwnProperty(target, field)
    if (!isObject(value) || !isObject(record)) return [field, value]
    const keys = Object.keys(record)
    return [
      field,
      Object.fromEntries(
        Object.entries(value).map(([key, item]) => [findName(key, keys) ?? key, item]),
      ),
    ]
  })
  return applyMergePatch(target, Object.fromEntries(entries))
}

/** The amounts are validated as a state, which has no negative number. */
function readAddedAmounts(add: JsonObject, readState: (input: unknown) => JsonObject): Cost {
  return Object.fromEntries(
    Object.entries(flattenAmounts(add)).flatMap(([path, amount]) => {
      if (Number.isNaN(amount))
        throw createInvalidFieldError(
          `/${path}`,
          `\`add.${path}\` must be a plain number, such as 1000.`,
        )
      const [field = '', key] = path.split('/')
      const state = readState({
        [field]: key === undefined ? Math.abs(amount) : { [key]: Math.abs(amount) },
      })
      return Object.keys(flattenAmounts(state)).map((canonicalPath) => [canonicalPath, amount])
    }),
  )
}

/** Returns `crafter` after a request, and the operation on its state. */
export function applyChanges(
  unit: UnitOfWork,
  actor: Actor,
  crafter: Crafter,
  body: unknown,
): [Crafter, { set: JsonObject; added: Cost }] {
  const {
    name,
    player,
    hidden,
    notes,
    state: statePatch,
    add,
    reason: _reason,
    ...rest
  } = validateInput(CrafterChanges, body)
  const system = getCrafterSystem(crafter)
  const { crafters: rules } = system
  const { tables } = getRulebook(system, unit.campaign)
  const readState = (input: unknown): JsonObject =>
    rules.readState(validateInput(rules.state, input), tables)
  const { stocks = [], figures: figureEntries = [] } = Object.groupBy(
    Object.entries(rest),
    ([field]) => (rules.stocks.includes(field) ? 'stocks' : 'figures'),
  )
  const figures = rules.readFigures(
    validateInput(
      rules.figures,
      applyNamedPatch(crafter.figures, Object.fromEntries(figureEntries)),
    ),
    tables,
  )
  const stockPatch = Object.fromEntries(stocks)
  const givenState = readState(applyNamedPatch(crafter.state, stockPatch))
  const patchedState = prefixErrorPointers('/state', () =>
    readState(applyNamedPatch(givenState, statePatch ?? {})),
  )
  const setState = rules.normalizeState(figures, patchedState)

  const added = prefixErrorPointers('/add', () => readAddedAmounts(add ?? {}, readState))
  const untrackedPath = Object.keys(added).find((path) => getAmount(setState, path) === undefined)
  if (untrackedPath)
    throw createInvalidFieldError(
      `/add/${untrackedPath}`,
      `${crafter.name} has no \`${untrackedPath}\` to add to. Set it in \`state\` first.`,
    )
  const [shortfall] = listShortfalls(
    setState,
    Object.fromEntries(Object.entries(added).map(([path, amount]) => [path, -amount])),
  )
  if (shortfall) throw createConflictError('cannot-pay', `${crafter.name} ${shortfall}.`)

  const changed = {
    ...crafter,
    name: normalizePersonName(name ?? crafter.name),
    playerId: player === undefined ? crafter.playerId : readOwnerId(unit, actor, player, '/player'),
    hidden: hidden ?? crafter.hidden,
    notes: notes === undefined ? crafter.notes : notes,
    figures,
    state: rules.normalizeState(
      figures,
      prefixErrorPointers('/add', () => readState(addAmounts(setState, added))),
    ),
  }
  assertCrafterValid(unit.campaign, changed)
  revealOwner(unit, { ownerId: changed.playerId, hidden: false })
  return [changed, { set: createMergePatch(crafter.state, setState), added }]
}
