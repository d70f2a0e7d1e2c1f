/** A posted sheet is either rejected, or safe for every later read, action and clock step. */
import assert from 'node:assert'
import t from 'tap'
import { validateInput } from '../../src/common/validation.ts'
import { renderHtml } from '../../src/render/html.ts'
import { listActions } from '../../src/rules/actions.ts'
import { getKind } from '../../src/rules/catalog.ts'
import { createSeededDie, Dice } from '../../src/rules/dice.ts'
import { explainConstruct } from '../../src/rules/explain-construct.ts'
import { getEffectiveSheet } from '../../src/rules/kind.ts'
import { readPostedSheet, readPostedState } from '../../src/rules/posted-record.ts'
import { DAY, HOUR, MAX_DURATION } from '../../src/rules/units/duration.ts'
import { runUnlessRejected } from '../support/invariants.ts'
import { createRuleContext, createTestConstruct } from '../support/rules.ts'

const ARMED = { attunements: [{ name: 'Mace', kind: 'weapon' }], weapons: [{ name: 'Mace' }] }
const SAMPLES = [
  ['binder-golem', { type: 'clay', height: 6, rank: 10, disguise: { sculptor: 5 }, ...ARMED }],
  [
    'binder-golem',
    { type: 'wood', height: 6, rank: 10, instant: { spellRank: 5, storage: 'warded' } },
  ],
  ['flesh-golem', {}],
  ['animated-object', { hitPoints: 30, landSpeed: 30 }],
  [
    'custom-construct',
    {
      fastHealing: 2,
      attacks: [{ name: 'Claw', damage: '1d6', extraDamage: [{ amount: '1d4', element: 'fire' }] }],
    },
  ],
]

function listReplacements(value) {
  if (typeof value === 'number') return [null, -1e15, -1, 0, 0.5, 999, 1e15, 1e300]
  if (typeof value === 'string') return ['', 'constructor', 'x'.repeat(1000)]
  if (typeof value === 'boolean') return [!value]
  if (Array.isArray(value)) return [[], value.toReversed(), [...value, ...value]]
  return [null, undefined, {}]
}

/** Yields `value` with each of its nodes replaced, one at a time. Of an array, it visits the first two items. */
function* generateMutations(value, path) {
  for (const replacement of listReplacements(value))
    yield [`${path} = ${JSON.stringify(replacement)?.slice(0, 30)}`, replacement]
  if (typeof value !== 'object' || value === null) return
  for (const key of Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined)) {
    for (const [label, child] of generateMutations(value[key], `${path}.${key}`))
      yield [label, Array.isArray(value) ? value.with(key, child) : { ...value, [key]: child }]
  }
}

function assertValid(schema, value) {
  validateInput(schema, JSON.parse(JSON.stringify(value)))
}

function assertReadable(kind, construct) {
  const { sheet, state } = construct
  assertValid(kind.schemas.state, state)
  const effectiveSheet = getEffectiveSheet(kind, construct)
  const card = kind.buildCard(effectiveSheet, sheet)
  assert.doesNotMatch(JSON.stringify([card, kind.buildStateCard(sheet, state)]), /NaN|Infinity/)
  kind.listUpcoming?.(sheet, state)
  return card
}

/** Sends the example of every action in turn, and advances the clock after each. */
function playConstruct(kind, initial) {
  let construct = initial
  const context = createRuleContext(kind.system)
  renderHtml(assertReadable(kind, construct))
  explainConstruct(kind, construct, context)
  kind.redactor.redactSheet(construct.sheet)
  const dice = new Dice(createSeededDie('posted'), [])
  for (const action of listActions(kind)) {
    const actionContext = {
      ...context,
      ...construct,
      name: 'Rusty',
      actor: 'GM',
      gameTime: 0,
      dice,
    }
    const outcome = runUnlessRejected(() => action.apply(actionContext, action.example))
    if (!outcome) continue
    if (action.result) assertValid(action.result, outcome.result)
    const { design = construct.design, sheet = construct.sheet, state } = outcome
    assertReadable(kind, { sheet, state })
    for (const seconds of [HOUR, 3 * DAY, MAX_DURATION])
      assertReadable(kind, { sheet, state: kind.advanceState(sheet, state, seconds) })
    // A new sheet would end the test of the posted one, and so would its end.
    if (sheet === construct.sheet && state.status === 'active') construct = { design, sheet, state }
  }
}

for (const [id, fields] of SAMPLES) {
  const kind = getKind({ kind: id })
  t.test(`${id} ${fields.type ?? ''}`, async (t) => {
    const { design, sheet } = JSON.parse(
      JSON.stringify(createTestConstruct(kind, { ...kind.example, ...fields })),
    )
    const context = createRuleContext(kind.system)
    t.strictSame(readPostedSheet(kind, design, sheet, context).ruleDifferences, [])

    const failures = []
    let acceptedCount = 0
    for (const [label, input] of generateMutations({ design, sheet }, 'record')) {
      try {
        if (!input?.design || !input.sheet) continue
        const construct = runUnlessRejected(() => {
          const record = JSON.parse(JSON.stringify(input))
          const posted = readPostedSheet(
            kind,
            validateInput(kind.schemas.design, record.design),
            record.sheet,
            context,
          )
          return { ...posted, state: readPostedState(kind, posted.sheet) }
        })
        if (!construct) continue
        acceptedCount++
        playConstruct(kind, construct)
      } catch (error) {
        failures.push(`${label}: ${error.message.slice(0, 120)}`)
      }
    }
    t.strictSame(failures, [])
    t.ok(acceptedCount > 50, `${acceptedCount} altered records were accepted`)
  })
}
