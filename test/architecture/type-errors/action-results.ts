import { Type } from 'typebox'
import { defineStrictObject } from '../../../src/common/schema.ts'
import { createActionDefiner } from '../../../src/rules/define-action.ts'
import type { KindTypes } from '../../../src/rules/kind.ts'

const defineAction = createActionDefiner<KindTypes>()
const fields = { type: 'test', description: '', input: defineStrictObject({}), example: {} }
const result = defineStrictObject({ damage: Type.Integer() })
const outcome = { state: { status: 'active' }, summary: '' }

defineAction({ ...fields, apply: () => outcome })
defineAction({ ...fields, result, apply: () => ({ ...outcome, result: { damage: 1 } }) })
// @ts-expect-error A misspelled field.
defineAction({ ...fields, result, apply: () => ({ ...outcome, result: { damages: 1 } }) })
// @ts-expect-error A field that the schema does not have.
defineAction({ ...fields, result, apply: () => ({ ...outcome, result: { damage: 1, hits: 1 } }) })
// @ts-expect-error A field of the wrong type.
defineAction({ ...fields, result, apply: () => ({ ...outcome, result: { damage: '1' } }) })
// @ts-expect-error A schema without a result.
defineAction({ ...fields, result, apply: () => outcome })
// @ts-expect-error A result without a schema.
defineAction({ ...fields, apply: () => ({ ...outcome, result: { damage: 1 } }) })
