import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { Card } from '../../src/rules/card.ts'
import { Rulebook } from '../../src/rules/house-rules.ts'
import { buildDesignAndSheet } from '../../src/rules/kind.ts'
import { readPostedSheet, readPostedState } from '../../src/rules/posted-record.ts'
import { isObject, applyMergePatch } from '../../src/common/merge-patch.ts'
import { DomainError } from '../../src/common/domain-error.ts'
import { getSchemaError, createTestConstruct, PROPERTY_TEST_OPTIONS } from './rules.ts'

/** Returns the result of `callback`, or undefined on a DomainError. Rethrows any other error. */
export function runUnlessRejected(callback) {
  try {
    return callback()
  } catch (error) {
    if (error instanceof DomainError) return undefined
    throw error
  }
}

/** Returns the fields of the DomainError that `callback` must throw. */
export function captureDomainError(callback) {
  try {
    callback()
  } catch (error) {
    if (!(error instanceof DomainError)) throw error
    const pointer = error.errors?.[0].pointer
    return { reason: error.reason, code: error.code, pointer, detail: error.message }
  }
  throw new Error('Expected `callback` to throw a DomainError')
}

function generateCellValues(schema) {
  if (schema.anyOf)
    return fc.oneof(
      ...schema.anyOf.filter((variant) => variant.type !== 'null').map(generateCellValues),
    )
  if (schema.enum) return fc.constantFrom(...schema.enum)
  if (schema.type === 'boolean') return fc.boolean()
  if (schema.type === 'array') return fc.array(generateCellValues(schema.items), { maxLength: 2 })
  if (schema.type === 'string') return fc.constantFrom('Iron', 'large', 'constructor', '?')
  const { minimum: min, maximum: max, multipleOf } = schema
  if (multipleOf)
    return fc
      .integer({ min: min / multipleOf, max: max / multipleOf })
      .map((steps) => steps * multipleOf)
  const generateInRange = schema.type === 'integer' ? fc.integer : fc.double
  return fc.oneof(fc.constantFrom(min, max), generateInRange({ min, max, noNaN: true }))
}

function generateCellPatches(schema, table) {
  return Object.entries(table).flatMap(([key, value]) => {
    const cellSchema = schema.properties?.[key] ?? schema.additionalProperties
    const patches = isObject(value)
      ? generateCellPatches(cellSchema, value)
      : [generateCellValues(cellSchema)]
    return patches.map((patch) => patch.map((cellValue) => ({ [key]: cellValue })))
  })
}

/** Generates patches that set up to 40 cells to in-range values and pass `system.checkTables`. */
export function generateHouseRules(system) {
  const isValidPatch = (patch) =>
    runUnlessRejected(() => {
      system.checkTables(new Rulebook(system, patch).tables)
      return true
    })
  return fc
    .array(
      fc.oneof(...generateCellPatches(system.tablesSchema, system.tables)).filter(isValidPatch),
      {
        maxLength: 40,
        size: 'max',
      },
    )
    .map((patches) => patches.reduce(applyMergePatch, {}))
    .filter(isValidPatch)
}

export function assertBreakdownSums(result, breakdown) {
  for (const [path, steps] of Object.entries(breakdown)) {
    const expected = path.split('.').reduce((part, key) => part[key], result)
    const sum = steps.reduce((total, step) => total + step.value, 0)
    assert.ok(
      Math.abs(sum - expected) <= 1e-9 * Math.max(1, expected),
      `${path}: ${sum} ≠ ${expected}`,
    )
  }
}

export function assertMatchesSchema(schema, value) {
  assert.equal(getSchemaError(schema, value), undefined)
}

function assertSheetInvariants(kind, input, houseRules) {
  const context = new Rulebook(kind.system, houseRules).createContext(true)
  const designAndSheet = runUnlessRejected(() => buildDesignAndSheet(kind, input, context))
  fc.pre(designAndSheet !== undefined)
  const { design, sheet } = designAndSheet
  const { breakdown } = context.trace
  assertMatchesSchema(kind.system.tablesSchema, context.tables)
  assertMatchesSchema(kind.schemas.design, design)
  assertMatchesSchema(kind.schemas.sheet, sheet)
  assert.deepEqual(kind.readDesign(design, context.tables), design)
  assertBreakdownSums(sheet, breakdown)
  const postedSheet = JSON.parse(JSON.stringify(sheet))
  const printedContext = new Rulebook(kind.system).createContext()
  assert.equal(readPostedSheet(kind, design, postedSheet, printedContext).sheet, postedSheet)

  const card = kind.buildCard(sheet)
  assertMatchesSchema(Card, card)
  for (const { figure } of [card, ...card.sections].flatMap(({ fields }) => fields ?? [])) {
    assert.ok(figure === undefined || figure in breakdown, figure)
  }
}

function assertStateInvariants(kind, { sheet, state }, tables, firstSeconds, secondSeconds) {
  assertMatchesSchema(kind.schemas.state, state)
  assertMatchesSchema(kind.schemas.override, state)
  assert.deepEqual(readPostedState(kind, sheet, state), state)
  assert.deepEqual(kind.adaptStateToSheet(state, sheet, sheet, tables), state)
  const advancedState = kind.advanceState(sheet, state, firstSeconds + secondSeconds)
  assert.deepEqual(
    kind.advanceState(sheet, kind.advanceState(sheet, state, firstSeconds), secondSeconds),
    advancedState,
  )
  assert.ok(advancedState === state || JSON.stringify(advancedState) !== JSON.stringify(state))
}

/** Asserts the invariants of `kind` for any design, house rules and sequence of operations. */
export function assertInvariants(kind, { designs, actions, overrides, durations }) {
  const houseRules = fc.oneof(fc.constant(undefined), generateHouseRules(kind.system))
  const operations = fc.oneof(
    actions.map((action) => (construct) => construct.applyAction(action)),
    durations.map((seconds) => (construct) => construct.advanceTime(seconds)),
    overrides.map((values) => (construct) => {
      construct.state = kind.overrideState(construct.sheet, construct.state, values)
    }),
  )
  const sequences = fc.array(fc.tuple(operations, durations, durations), { maxLength: 15 })
  const property = fc.property(designs, houseRules, sequences, (design, patch, steps) => {
    assertSheetInvariants(kind, design, patch)
    const construct = createTestConstruct(kind, design, patch)
    const { tables } = new Rulebook(kind.system, patch).createContext()
    for (const [applyOperation, firstSeconds, secondSeconds] of steps) {
      Object.freeze(construct.state)
      runUnlessRejected(() => applyOperation(construct))
      assertStateInvariants(kind, construct, tables, firstSeconds, secondSeconds)
    }
  })
  fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 400 })
}
