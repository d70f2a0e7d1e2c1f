import t from 'tap'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { possessGolem } from '../../../src/rules/dragonquest/spells/possess-golem.ts'
import { MINUTE } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createRuleContext, createTestConstruct, getSchemaError } from '../../support/rules.ts'
import { performRoll, WOOD } from './fixtures.ts'

function createActiveGolem() {
  const golem = createTestConstruct(binderGolem, WOOD)
  golem.applyAction({ type: 'activate' })
  return golem
}

function fillInput(golem, input, sender?) {
  const context = { ...createRuleContext(binderGolem.system), ...golem, name: 'Ash', actor: 'GM' }
  return possessGolem.target.fillInput(input, { ...context, sender })
}

const getErrorCode = (...args) => captureDomainError(() => fillInput(...args)).code

t.test('a success possesses the saved golem, for the duration that was rolled', async (t) => {
  for (const [face, minutes] of [
    [50, 60],
    [5, 120],
    [1, 180],
  ]) {
    const golem = createActiveGolem()
    const input = fillInput(golem, { adept: { WP: 18 }, spellRank: 5 })
    t.equal(getSchemaError(possessGolem.schemas.input, input), undefined)
    const result = performRoll(possessGolem, input, [face])
    t.equal(result.duration.seconds, minutes * MINUTE)
    t.strictSame(result.assumedPrerequisites, ['the golem within range'])
    golem.applyAction(possessGolem.target.buildAction(input, result))
    t.hasStrict(golem.state.possessor, { name: 'Mira', WP: 18, remaining: result.duration })
  }
})

t.test('a failure has no action', async (t) => {
  const input = fillInput(createActiveGolem(), {})
  t.equal(possessGolem.target.buildAction(input, performRoll(possessGolem, input, [40])), undefined)
})

t.test('`fillInput` rejects whatever `possess` would', async (t) => {
  t.equal(getErrorCode(createTestConstruct(binderGolem, WOOD), {}), 'not-active')
  const golem = createActiveGolem()
  t.equal(getErrorCode(golem, { adept: { name: 'Bram' } }), 'not-master')
  t.equal(getErrorCode(golem, {}, { isCreator: false, isMaster: false }), 'not-master')
  golem.applyAction({ type: 'possess' })
  t.equal(getErrorCode(golem, {}), 'already-possessed')
})

t.test('the roll requires exactly one of `design` and `construct`', async (t) => {
  t.throws(() => performRoll(possessGolem, {}, []), /`design` is required/)
  t.throws(() => fillInput(createActiveGolem(), { design: WOOD }), /not both/)
})
