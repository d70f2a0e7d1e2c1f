/** Time gives the same result in one step or many. `assertInvariants` checks this for the clock. */
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { getKind, KINDS } from '../../src/rules/catalog.ts'
import { createTestConstruct, PROPERTY_TEST_OPTIONS } from '../support/rules.ts'

const sumValues = (values) => values.reduce((sum, value) => sum + value, 0)
const generateSteps = (min, max) =>
  fc.array(fc.integer({ min, max }), { minLength: 1, maxLength: 12 })

t.test(
  'only `expose` and `effect` take a duration, and the tests of effects have their own property',
  async (t) => {
    const types = KINDS.flatMap(({ actions }) => actions)
      .filter(({ input }) => JSON.stringify(input).includes('"title":"DurationInput"'))
      .map(({ type }) => type)
    t.strictSame([...new Set(types)], ['expose', 'effect'])
  },
)

t.test('`expose`, with or without the clock between the steps', async (t) => {
  const kind = getKind({ kind: 'binder-golem' })
  const designs = fc.constantFrom(
    { type: 'rag-and-string', height: 2.5, rank: 20 },
    { type: 'wood', height: 9, rank: 20 },
    { type: 'clay', height: 9, rank: 20 },
  )
  function playExposure(design, hazard, steps, faces, movesClock) {
    const golem = createTestConstruct(kind, design)
    const hits = []
    for (const seconds of steps) {
      if (golem.state.status === 'dead') break
      const rolls = faces.slice(hits.length)
      hits.push(...golem.applyAction({ type: 'expose', hazard, seconds, rolls }).result.hits)
      if (movesClock) golem.advanceTime(seconds)
    }
    // A dead golem ends the loop early, and clay still dries.
    if (movesClock) golem.advanceTime(sumValues(steps) - golem.gameTime)
    return { hits, state: golem.state }
  }
  const property = fc.property(
    designs,
    fc.constantFrom('fire', 'immersion'),
    generateSteps(0, 70),
    fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 84, maxLength: 84 }),
    fc.boolean(),
    (design, hazard, steps, faces, movesClock) =>
      assert.deepEqual(
        playExposure(design, hazard, steps, faces, movesClock),
        playExposure(design, hazard, [sumValues(steps)], faces, movesClock),
      ),
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})

t.test('`fuel`, before, during or after a rest', async (t) => {
  const kind = getKind({ kind: 'animated-object' })
  function playRest(steps) {
    const object = createTestConstruct(kind, kind.example)
    object.advanceTime(24 * 3600)
    for (const [components, seconds] of steps) {
      object.applyAction({ type: 'fuel', components })
      object.advanceTime(seconds)
    }
    return object.state
  }
  const property = fc.property(
    generateSteps(1, 20),
    generateSteps(0, 20_000),
    (amounts, durations) => {
      const steps = amounts.map((components, index) => [components, durations[index] ?? 0])
      const totalSeconds = sumValues(steps.map(([, seconds]) => seconds))
      assert.deepEqual(playRest(steps), playRest([[sumValues(amounts), totalSeconds]]))
    },
  )
  t.doesNotThrow(() => fc.assert(property, PROPERTY_TEST_OPTIONS))
})
