/** `listUpcoming` predicts exactly the changes that `advanceState` makes. */
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { getKind, KINDS } from '../../src/rules/catalog.ts'
import { UPCOMING_TYPES } from '../../src/rules/kind.ts'
import { DAY, HOUR } from '../../src/rules/units/duration.ts'
import { runUnlessRejected } from '../support/invariants.ts'
import { createTestConstruct, PROPERTY_TEST_OPTIONS } from '../support/rules.ts'

const binderGolem = getKind({ kind: 'binder-golem' })
const CLAY = { type: 'clay', height: 6, rank: 5 }
const BINDER_DESIGNS = [
  CLAY,
  { ...CLAY, instant: { spellRank: 10 } },
  { ...CLAY, instant: { spellRank: 10, storage: 'warded' } },
]

/** Returns a key for each change between two states that the schedule must announce. */
function listChanges(before, after) {
  const hasChangedTo = (status) => before.status !== status && after.status === status
  const remainingNames = new Set(after.effects?.map(({ name }) => name))
  return [
    before.status === 'active' && after.status === 'inactive' && 'runs-down',
    hasChangedTo('collapsed') && 'collapses',
    hasChangedTo('dried-out') && 'dries-out',
    before.possessor && !after.possessor && 'possession-ends',
    ...(before.effects ?? []).map(
      ({ name }) => !remainingNames.has(name) && `loses the effect ${name}`,
    ),
  ].filter(Boolean)
}

const compareText = (a, b) => a.localeCompare(b)
const getChangeKey = ({ type, phrase }) => (type === 'effect-ends' ? phrase : type)

function assertExactSchedule(kind, { sheet, state }, upcoming) {
  const computeStateAfter = (seconds) => kind.advanceState(sheet, state, seconds)
  let previousSeconds = 0
  const sortedItems = upcoming.toSorted((a, b) => a.seconds - b.seconds)
  for (const [seconds, items] of Map.groupBy(sortedItems, (item) => item.seconds)) {
    assert.ok(Number.isInteger(seconds) && seconds > 0)
    const stateBefore = computeStateAfter(seconds - 1)
    assert.deepEqual(listChanges(computeStateAfter(previousSeconds), stateBefore), [])
    assert.deepEqual(
      listChanges(stateBefore, computeStateAfter(seconds)).toSorted(compareText),
      items.map(getChangeKey).toSorted(compareText),
    )
    previousSeconds = seconds
  }
  assert.deepEqual(
    listChanges(computeStateAfter(previousSeconds), computeStateAfter(10_000 * DAY)),
    [],
  )
}

const durations = fc.oneof(...[60, HOUR, 12 * DAY].map((max) => fc.integer({ min: 1, max })))

function generateOperations(kind) {
  const actions = fc.oneof(
    fc.record({
      type: fc.constant('effect'),
      name: fc.constantFrom('Haste', 'Curse'),
      duration: durations.map((seconds) => `${seconds} seconds`),
    }),
    fc.constantFrom(
      ...[
        { type: 'effect', name: 'Permanent' },
        { type: 'activate', rolls: [1] },
        { type: 'deactivate' },
        { type: 'possess', spellRank: 1 },
        { type: 'possess', spellRank: 20 },
        { type: 'moisten', keptMoist: true },
        { type: 'moisten', keptMoist: false },
        { type: 'fuel', components: 3 },
        { type: 'damage', amount: 15 },
      ].filter(({ type }) => kind.actions.some((action) => action.type === type)),
    ),
  )
  const applyActions = actions.map((action) => (construct) => construct.applyAction(action))
  return fc.oneof(
    { weight: 4, arbitrary: applyActions },
    durations.map((seconds) => (construct) => construct.advanceTime(seconds)),
  )
}

const EXPECTED_TYPES = {
  'binder-golem': UPCOMING_TYPES,
  'animated-object': ['runs-down', 'effect-ends'],
}

for (const kind of KINDS) {
  t.test(
    `${kind.id}: each change is listed, and occurs at \`seconds\` and no earlier`,
    async (t) => {
      const listedTypes = new Set()
      const property = fc.property(
        fc.constantFrom(kind.example, ...(kind === binderGolem ? BINDER_DESIGNS : [])),
        fc.array(generateOperations(kind), { minLength: 4, maxLength: 12 }),
        (design, operations) => {
          const construct = createTestConstruct(kind, design)
          for (const applyOperation of operations) {
            runUnlessRejected(() => applyOperation(construct))
            const upcoming = kind.listUpcoming(construct.sheet, construct.state)
            assertExactSchedule(kind, construct, upcoming)
            for (const { type } of upcoming) listedTypes.add(type)
          }
        },
      )
      fc.assert(property, PROPERTY_TEST_OPTIONS)
      t.strictSame(
        [...listedTypes].toSorted(compareText),
        (EXPECTED_TYPES[kind.id] ?? ['effect-ends']).toSorted(compareText),
      )
    },
  )
}

t.test('drying out ends a possession, and prevents a later running down', async (t) => {
  const golem = createTestConstruct(binderGolem, CLAY)
  golem.advanceTime(binderGolem.listUpcoming(golem.sheet, golem.state)[0].seconds - 5)
  golem.applyAction({ type: 'activate', rolls: [1] })
  golem.applyAction({ type: 'possess', spellRank: 5 })
  t.strictSame(binderGolem.listUpcoming(golem.sheet, golem.state), [
    { type: 'possession-ends', seconds: 5, phrase: 'is no longer possessed by GM' },
    { type: 'dries-out', seconds: 5, phrase: 'dries out' },
  ])
})
