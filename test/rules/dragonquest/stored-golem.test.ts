import t from 'tap'
import { readTarget } from '../../../src/rules/dragonquest/attack/combatant.ts'
import { binderGolem } from '../../../src/rules/dragonquest/binder-golem/kind.ts'
import { instantGolem } from '../../../src/rules/dragonquest/spells/instant-golem.ts'
import { DAY, MINUTE } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import { createTestConstruct } from '../../support/rules.ts'
import { buildRolledConstruct, CLAY, getRejectionCode, IRON } from './fixtures.ts'

function castInstantGolem(fields) {
  const input = { design: { ...CLAY, rank: 4 }, spellRank: 8, ...fields }
  const construct = buildRolledConstruct(instantGolem, input, [50])
  return Object.assign(createTestConstruct(binderGolem, construct.design), construct)
}

t.test('a stored golem does not age, act or take damage', async (t) => {
  const golem = castInstantGolem({ storage: 'warded' })
  const { state } = golem
  t.equal(state.status, 'stored')
  t.equal(golem.advanceTime(365 * DAY), state)
  for (const type of ['activate', 'damage', 'moisten', 'repair', 'possess', 'equip'])
    t.equal(getRejectionCode(golem, { type }), 'stored', type)
  const target = { ...golem, name: 'Ward', kind: binderGolem }
  t.equal(captureDomainError(() => readTarget(target)).code, 'stored')
})

t.test('an investment obeys its triggerer, and lasts from the trigger', async (t) => {
  const golem = castInstantGolem({ storage: 'invested' })
  golem.advanceTime(30 * DAY)
  t.hasStrict(golem.applyAction({ type: 'trigger', adept: { name: ' Bram ' } }), {
    hasNewMaster: true,
    state: { status: 'active', master: 'Bram', AG: 11 + 4 },
    result: { formingTime: { seconds: 20 - 8 }, duration: { seconds: 45 * MINUTE } },
  })
  t.equal(getRejectionCode(golem, { type: 'trigger' }), 'not-stored')
  t.equal(golem.advanceTime(45 * MINUTE - 1).status, 'active')
  t.equal(golem.advanceTime(1).status, 'collapsed')
})

t.test('a ward obeys the warding adept, and has its instinct', async (t) => {
  const golem = castInstantGolem({ storage: 'warded', instinct: 'kill' })
  t.hasStrict(golem.applyAction({ type: 'trigger', adept: { name: 'Bram' } }), {
    hasNewMaster: false,
    state: { status: 'active', master: 'Mira' },
    result: { master: 'Mira', instinct: 'kill' },
  })
})

t.test('a trigger without material spends the spell', async (t) => {
  const golem = castInstantGolem({ storage: 'invested' })
  t.hasStrict(golem.applyAction({ type: 'trigger', materialsInRange: false }), {
    state: { status: 'collapsed' },
    result: { succeeded: false },
  })
})

t.test('no other golem is stored', async (t) => {
  for (const golem of [
    castInstantGolem({}),
    castInstantGolem({ storage: 'invested', triggerer: 'Bram' }),
    createTestConstruct(binderGolem, IRON),
  ])
    t.equal(getRejectionCode(golem, { type: 'trigger' }), 'not-stored')
  const { sheet, state } = castInstantGolem({})
  const error = captureDomainError(() =>
    binderGolem.overrideState(sheet, state, { status: 'stored' }),
  )
  t.equal(error.code, 'contradictory-state')
})

t.test('a design edit keeps a golem stored, and `set` can form it', async (t) => {
  const { sheet, state } = castInstantGolem({ storage: 'warded' })
  const editedSheet = castInstantGolem({ storage: 'warded', spellRank: 9 }).sheet
  t.strictSame(
    binderGolem.adaptStateToSheet(state, sheet, editedSheet, binderGolem.system.tables),
    state,
  )
  t.equal(
    binderGolem.overrideState(sheet, state, { status: 'active' }).activeRemaining.seconds,
    45 * MINUTE,
  )
})
