import assert from 'node:assert'
import { Ajv } from 'ajv'
import { ALIASES_KEYWORD, GM_FIELD_KEYWORD, NOTATIONS_KEYWORD } from '../../src/common/schema.ts'
import { Dice } from '../../src/rules/dice.ts'
import { Rulebook } from '../../src/rules/house-rules.ts'
import { buildDesignAndSheet } from '../../src/rules/kind.ts'

export const PROPERTY_TEST_OPTIONS = { seed: 20270102, numRuns: 200 }

/** Dice that return `faces` in order, and throw an error on any further roll. */
export function createFixedDice(...faces) {
  return new Dice(() => {
    throw new Error(`More dice were rolled than the ${faces.length} in \`faces\``)
  }, faces)
}

export function createRuleContext(system, houseRules?) {
  return new Rulebook(system, houseRules).createContext(true)
}

export function computeSheet(kind, design, houseRules?) {
  return buildDesignAndSheet(kind, design, createRuleContext(kind.system, houseRules)).sheet
}

/** An in-memory construct, for testing actions without a database. */
export function createTestConstruct(kind, input, houseRules?) {
  const { design, sheet } = buildDesignAndSheet(
    kind,
    input,
    createRuleContext(kind.system, houseRules),
  )
  return {
    design,
    sheet,
    state: kind.createInitialState(sheet),
    gameTime: 0,
    applyAction({ type, ...fields }) {
      const action = kind.actions.find((candidate) => candidate.type === type)
      const outcome = action.apply(
        {
          ...createRuleContext(kind.system, houseRules),
          name: 'Rusty',
          actor: 'GM',
          design: this.design,
          sheet: this.sheet,
          state: this.state,
          gameTime: this.gameTime,
          dice: createFixedDice(...(fields.rolls ?? [])),
        },
        fields,
      )
      if (action.result) assert.ifError(getSchemaError(action.result, outcome.result))
      this.design = outcome.design ?? this.design
      this.sheet = outcome.sheet ?? this.sheet
      this.state = outcome.state
      return outcome
    },
    advanceTime(seconds) {
      this.gameTime += seconds
      this.state = kind.advanceState(this.sheet, this.state, seconds)
      return this.state
    },
  }
}

const ajv = new Ajv({
  discriminator: true,
  allowUnionTypes: true,
  strictTypes: false,
  keywords: [ALIASES_KEYWORD, GM_FIELD_KEYWORD, NOTATIONS_KEYWORD],
  validateFormats: false,
})

/** Returns the errors from validating `value`, serialized as JSON, or undefined if it is valid. */
export function getSchemaError(schema, value) {
  const validate = ajv.compile(schema)
  return validate(JSON.parse(JSON.stringify(value))) ? undefined : ajv.errorsText(validate.errors)
}
