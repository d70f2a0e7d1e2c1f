import t from 'tap'
import { animatedObject as kind } from '../../../src/rules/realm-of-strife/animated-object.ts'
import { animationAttempt } from '../../../src/rules/realm-of-strife/attempt.ts'
import { DAY } from '../../../src/rules/units/duration.ts'
import { captureDomainError } from '../../support/invariants.ts'
import {
  createFixedDice,
  createRuleContext,
  createTestConstruct,
  getSchemaError,
} from '../../support/rules.ts'

const { system } = kind
const { crafters, tables } = system
const { crafting } = animationAttempt
const { essences, fuel, ...FIGURES } = crafters.example
const REQUEST = {
  design: { size: 'large', essence: 'arcane', commands: ['follow'] },
  baseChance: 60,
}

function createContext(figures = FIGURES, state = { essences, fuel }) {
  return { ...createRuleContext(system), crafter: { id: 'mira', name: 'Mira', figures, state } }
}

function priceAttempt(design, context = createContext()) {
  const request = { ...REQUEST, design: { ...REQUEST.design, ...design } }
  return crafting.getPrice(crafting.fillInput(request, context), context)
}

t.test('an attempt takes its figures from the crafter', async (t) => {
  const context = createContext()
  const input = crafting.fillInput(REQUEST, context)
  t.equal(getSchemaError(crafting.input, REQUEST), undefined)
  t.equal(getSchemaError(animationAttempt.schemas.input, input), undefined)
  t.match(animationAttempt.performRoll(input, context, createFixedDice(64)), {
    succeeded: true,
    chance: 60 - 1 + 5,
    sheet: { rank: 3 },
  })
  t.equal(input.animator.name, 'Mira')
})

t.test('a figure that the crafter contradicts or fails is rejected', async (t) => {
  t.match(
    captureDomainError(() => priceAttempt({ rank: 5 })),
    { pointer: '/design/rank', detail: /\(5\).*Mira's \(3\)/ },
  )
  t.match(
    captureDomainError(() => priceAttempt({}, createContext({ rank: 3, intellect: 14 }))),
    { code: 'prerequisite-not-met' },
  )
  t.match(
    captureDomainError(() => priceAttempt({ movement: 'fly' })),
    { code: 'rank-too-low' },
  )
  t.strictSame(
    priceAttempt({ rank: 5 }, createContext({})),
    { 'essences/arcane': 15 },
    'an absent figure is not checked',
  )
})

t.test('the object must fit `workshopSize`', async (t) => {
  const createWorkshopContext = (workshopSize) =>
    createContext(crafters.readFigures({ rank: 3, workshopSize }, tables))
  t.strictSame(priceAttempt({}, createWorkshopContext('Large')), { 'essences/arcane': 15 })
  t.match(
    captureDomainError(() => priceAttempt({}, createWorkshopContext('MEDIUM'))),
    { code: 'prerequisite-not-met', detail: /large.*medium/ },
  )
})

t.test('an unknown number of essences is rejected only if essences are tracked', async (t) => {
  t.match(
    captureDomainError(() => priceAttempt({ size: 'tiny' })),
    { pointer: '/design/essences' },
  )
  t.strictSame(priceAttempt({ size: 'tiny', essence: 'natural', essences: 4 }), {
    'essences/natural': 4,
  })
  t.strictSame(priceAttempt({ size: 'tiny' }, createContext(FIGURES, {})), {})
})

t.test('a project takes a day, and succeeds if the object is animated', async (t) => {
  const context = createContext()
  const input = crafting.fillInput(REQUEST, context)
  const isSuccess = (...faces) =>
    crafting.project.isSuccess(
      animationAttempt.performRoll(input, context, createFixedDice(...faces)),
    )
  t.equal(crafting.project.getSeconds(input, context), DAY)
  t.strictSame(
    [isSuccess(1), isSuccess(100, 1), isSuccess(100, 2), isSuccess(100, 6)],
    [true, false, false, true],
  )
})

t.test('stocks are normalized and rendered', async (t) => {
  const input = { essences: { Arcane: 1500 }, fuel: { ' Thaumatite  Ore': 2 } }
  const state = crafters.normalizeState({}, crafters.readState(input, tables))
  t.strictSame(state, {
    essences: { arcane: 1500, elemental: 0, natural: 0 },
    fuel: { 'thaumatite-ore': 2 },
  })
  t.match(crafters.buildCard({ figures: { rank: 3, spiritClass: false }, state }), {
    fields: [
      { name: 'Rank', value: '3' },
      { name: 'Spirit class', value: 'No' },
    ],
    sections: [{ fields: [{ value: '1,500' }] }, { fields: [{ name: 'Thaumatite ore' }] }],
  })
  for (const [invalidState, pointer] of [
    [{ essences: { shadow: 1 } }, '/essences/shadow'],
    [{ fuel: { aether: 1, AETHER: 2 } }, '/fuel/AETHER'],
    [{ fuel: { '?': 1 } }, '/fuel/?'],
  ])
    t.equal(captureDomainError(() => crafters.readState(invalidState, tables)).pointer, pointer)
})

t.test('`fuel` is paid from the stock of its component', async (t) => {
  const action = kind.actions.find(({ type }) => type === 'fuel')
  function priceFuel(stock, component?, fuelComponent?) {
    const object = createTestConstruct(kind, { ...kind.example, fuelComponent })
    const context = { ...object, ...createContext({}, { fuel: stock }) }
    return action.crafting.getPrice(
      action.crafting.fillInput({ components: 6, component }, context),
      context,
    )
  }
  const stock = { aether: 48, 'primordial-sap': 6 }
  t.strictSame(priceFuel(stock, 'Primordial Sap'), { 'fuel/primordial-sap': 6 })
  t.strictSame(priceFuel(stock, undefined, 'Aether'), { 'fuel/aether': 6 })
  t.strictSame(priceFuel({ aether: 48, ore: 0 }), { 'fuel/aether': 6 })
  t.match(
    captureDomainError(() => priceFuel(stock)),
    { reason: 'invalid', pointer: '/component' },
  )
  t.match(
    captureDomainError(() => priceFuel(stock, 'Ore')),
    { code: 'no-such-fuel', detail: /aether, primordial-sap/ },
  )
  t.match(
    captureDomainError(() => priceFuel({})),
    { code: 'no-such-fuel' },
  )
})

t.test('only `fuelComponent` fuels an object that has one', async (t) => {
  const disc = createTestConstruct(kind, { ...kind.example, fuelComponent: 'Aether' })
  t.match(disc.applyAction({ type: 'fuel', components: 48, component: 'æther' }), {
    summary: '48 components of Aether',
    result: { gained: { seconds: DAY }, component: 'aether' },
  })
  t.match(
    captureDomainError(() => disc.applyAction({ type: 'fuel', components: 1, component: 'Ore' })),
    { pointer: '/component' },
  )
})
