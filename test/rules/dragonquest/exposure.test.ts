import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createTestConstruct } from '../../support/rules.ts'
import { CLAY, IRON, WOOD } from './fixtures.ts'

const RAG = { type: 'rag-and-string', height: 2.5, rank: 20 }
const countHits = (golem, seconds, hazard = 'fire') =>
  golem.applyAction({ type: 'expose', hazard, seconds, rolls: [1] }).result.hits.length

t.test('a rag golem in fire is hit on every second pulse', async (t) => {
  const golem = createTestConstruct(binderGolem, RAG)
  const hitCounts = Array.from({ length: 12 }, () => {
    const hitCount = countHits(golem, '1 pulse')
    golem.advanceTime(5)
    return hitCount
  })
  t.strictSame(hitCounts, [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1])
})

t.test('the remainder is dropped once the clock passes the end of the exposure', async (t) => {
  const golem = createTestConstruct(binderGolem, WOOD)
  countHits(golem, 25)
  t.strictSame(golem.advanceTime(25).exposure, { fire: { remainderSeconds: 25, endsInSeconds: 0 } })
  t.equal(golem.advanceTime(1).exposure, undefined)
  t.equal(countHits(golem, 25), 0)
})

t.test('each hazard has its own remainder, and a harmless one has none', async (t) => {
  const clay = createTestConstruct(binderGolem, CLAY)
  t.strictSame(
    ['fire', 'immersion', 'fire'].map((hazard) => countHits(clay, 30, hazard)),
    [0, 0, 1],
  )
  const iron = createTestConstruct(binderGolem, IRON)
  countHits(iron, 30)
  t.equal(iron.state.exposure, undefined)
})

t.test('the GM can end an exposure, but cannot set a remainder of a whole interval', async (t) => {
  const golem = createTestConstruct(binderGolem, WOOD)
  countHits(golem, 25)
  const overrideExposure = (exposure) =>
    binderGolem.overrideState(golem.sheet, golem.state, { exposure })
  t.equal(overrideExposure({}).exposure, undefined)
  t.match(
    captureDomainError(() =>
      overrideExposure({ fire: { remainderSeconds: 30, endsInSeconds: 0 } }),
    ),
    { code: 'contradictory-state', pointer: '/exposure' },
  )
})
