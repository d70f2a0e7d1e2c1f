/** Checks every kind in the catalog, so that a new kind needs no edit here. */
import t from 'tap'
import { defineErrorCode, listErrorCodes } from '../../src/common/error-codes.ts'
import { createConflictError } from '../../src/common/domain-error.ts'
import { listActions } from '../../src/rules/actions.ts'
import { KIND_MODULES, ROLLS } from '../../src/rules/catalog.ts'
import { getValueAtPath } from '../../src/client/index.ts'
import { fillTemplate } from '../../src/web/template.ts'

/** Returns the schema of the value at `keys`, or undefined. `*` is an array's element. */
function findSchema(schema, [key, ...remainingKeys]) {
  if (!schema || key === undefined) return schema
  const members = schema.anyOf ?? schema.allOf
  if (members)
    return members.map((member) => findSchema(member, [key, ...remainingKeys])).find(Boolean)
  return findSchema(key === '*' ? schema.items : schema.properties?.[key], remainingKeys)
}

function listTemplatePaths(template) {
  return [...template.matchAll(/{(.*?)(?::label)?}/g)].map(([, path]) => path)
}

function listRemarkPaths({ text, if: condition, lessThan, forEach }) {
  const textPaths = listTemplatePaths(text).map((path) => path.replace(/^item\b/, `${forEach}.*`))
  return [...textPaths, condition, lessThan, forEach].filter(Boolean)
}

function listActionPaths({ availableIf = [], choices = {} }) {
  const conditionPaths = availableIf
    .flat()
    .flatMap(({ path, lessThan }) => [path, lessThan ?? path])
  return [...conditionPaths, ...Object.values(choices).flatMap(({ paths }) => paths)]
}

const listFields = (schema) => Object.keys(schema.properties)
const listMissing = (names, knownNames) => names.filter((name) => !knownNames.includes(name))

for (const { kind, display } of KIND_MODULES) {
  t.test(`every name and path in the display of ${kind.id} exists`, async (t) => {
    const actions = listActions(kind)
    const actionTypes = actions.map(({ type }) => type)
    const actionFields = actions.flatMap(({ input }) => listFields(input))
    t.same(listMissing(display.primaryDesignFields, listFields(kind.schemas.design)), [])
    t.same(listMissing(display.quickActions, actionTypes), [])
    t.same(listMissing(display.primaryActionFields, actionFields), [])

    for (const { name, roll, primaryFields } of display.designRolls) {
      t.ok(ROLLS.includes(roll), `${name} has a route`)
      t.same(listMissing(['design', ...primaryFields], listFields(roll.schemas.input)), [], name)
    }

    for (const [pointer, { table }] of Object.entries(display.choices)) {
      t.ok(findSchema(kind.schemas.design, pointer.split('/').slice(1)), pointer)
      t.ok(getValueAtPath(kind.system.tables, fillTemplate(table, kind.example)), table)
    }

    t.same(listMissing(Object.keys(display.actions), actionTypes), [])
    const actionPaths = Object.values(display.actions).flatMap(listActionPaths)
    const tablePaths = actionPaths.filter((path) => path.startsWith('tables.'))
    for (const path of tablePaths) t.ok(getValueAtPath(kind.system, path), path)

    const paths = [
      ...listTemplatePaths(display.description),
      ...display.gauges.flatMap(({ current, maximum }) => [current, maximum]),
      ...display.remarks.flatMap(listRemarkPaths),
      ...listMissing(actionPaths, tablePaths).map((path) =>
        path.replace('effectiveSheet', 'sheet'),
      ),
    ]
    for (const path of paths) t.ok(findSchema({ properties: kind.schemas }, path.split('.')), path)
  })
}

t.test("a kind's own error code is listed, and keeps one reason", async (t) => {
  const code = defineErrorCode('conflict', 'test-conflict')
  t.match(createConflictError(code, ''), { code: 'test-conflict', reason: 'conflict' })
  t.same(listMissing(['test-conflict', 'not-found'], listErrorCodes()), [])
  t.throws(() => defineErrorCode('invalid', 'test-conflict'), /has the reason conflict/)
})
