/** Discord's documented limits on what a bot sends. Each function throws at the first violation. */
import assert from 'node:assert/strict'

const OPTION_TYPES = { subcommand: 1, group: 2 }

function assertLength(text, maxLength, label, minLength = 1) {
  assert.equal(typeof text, 'string', `${label} must be a string`)
  assert(text.isWellFormed(), `${label} must be well-formed`)
  assert(text.trim().length >= minLength, `${label} must not be blank`)
  assert(text.length <= maxLength, `${label} has ${text.length} characters, above ${maxLength}`)
}

/** Discord ignores a misspelt field. */
function assertFields(object, allowedFields) {
  const unknownFields = Object.keys(object).filter((key) => !allowedFields.split(' ').includes(key))
  assert.deepEqual(unknownFields, [], 'every field must be known')
}

function assertUnique(values, label) {
  assert.equal(new Set(values).size, values.length, `each ${label} must be unique`)
}

export function checkChoices(choices) {
  assert(choices.length <= 25, 'there must be at most 25 choices')
  for (const { name, value } of choices) {
    assertLength(name, 100, "a choice's name")
    if (typeof value !== 'number') assertLength(value, 100, "a choice's value")
  }
}

/** Returns the number of characters that count towards a command's limit. */
function checkCommandNode(node, depth) {
  const { name, description, options = [], choices = [], type } = node
  assert.match(name, /^[a-z\d_-]{1,32}$/)
  assertLength(description, 100, `the description of ${name}`)
  if (depth > 0)
    assertFields(node, 'name description type required options choices autocomplete channel_types')
  assert(type !== OPTION_TYPES.group || depth === 1, 'a group must be directly under a command')
  assert(!(node.autocomplete && node.choices), '`autocomplete` excludes `choices`')
  assert(options.length <= 25, `${name} must have at most 25 options`)
  assertUnique(
    options.map((option) => option.name),
    'option',
  )
  assert.match(options.map(({ required }) => (required ? 'R' : 'o')).join(''), /^R*o*$/, name)
  checkChoices(choices)
  const texts = [name, description, ...choices.flatMap((choice) => [choice.name, choice.value])]
  const childLengths = options.map((option) => checkCommandNode(option, depth + 1))
  return childLengths.reduce((sum, length) => sum + length, texts.join('').length)
}

export function checkCommands(commands) {
  assert(commands.length <= 100)
  for (const command of commands) {
    assertFields(
      command,
      'name description options default_member_permissions contexts integration_types',
    )
    const length = checkCommandNode(command, 0)
    assert(length <= 8000, `/${command.name} has ${length} characters, above 8000`)
  }
}

function checkEmbed(embed) {
  assertFields(embed, 'title description color fields footer')
  const { title, description, fields = [], footer } = embed
  assert(fields.length <= 25)
  const limitedTexts = [
    [title, 256],
    [description, 4096],
    [footer?.text, 2048],
    ...fields.flatMap(({ name, value }) => [
      [name, 256],
      [value, 1024],
    ]),
  ].filter(([text]) => text !== undefined)
  for (const [text, maxLength] of limitedTexts) assertLength(text, maxLength, "an embed's text")
  return limitedTexts.reduce((sum, [text]) => sum + text.length, 0)
}

export function checkMessage(message) {
  assertFields(message, 'content embeds components flags allowed_mentions')
  const { content, embeds = [], components: rows = [] } = message
  assert.deepEqual(message.allowed_mentions, { parse: [] }, 'a message must ping nobody')
  assert(content !== undefined || embeds.length > 0, 'a message must not be empty')
  if (content !== undefined) assertLength(content, 2000, '`content`')
  assert(embeds.length <= 10)
  assert(embeds.reduce((sum, embed) => sum + checkEmbed(embed), 0) <= 6000)
  assert(rows.length <= 5)
  for (const { type, components: buttons } of rows) {
    assert(type === 1 && buttons.length >= 1 && buttons.length <= 5, 'a row has 1 to 5 buttons')
    for (const button of buttons) {
      assertFields(button, 'type style label custom_id')
      assertLength(button.label, 80, "a button's label")
      assertLength(button.custom_id, 100, '`custom_id`')
    }
  }
  assertUnique(
    rows.flatMap((row) => row.components.map((button) => button.custom_id)),
    '`custom_id`',
  )
}

export function checkModal(modal) {
  assertFields(modal, 'custom_id title components')
  assertLength(modal.custom_id, 100, '`custom_id`')
  assertLength(modal.title, 45, "a modal's title")
  assert(modal.components.length >= 1 && modal.components.length <= 5, 'a modal has 1 to 5 fields')
  for (const { type, label, description, component } of modal.components) {
    assert(type === 18 && component.type === 4, 'a field is a text input in a label')
    assertLength(label, 45, "a field's label")
    assertLength(description, 100, "a field's description")
    assertFields(component, 'type custom_id style required')
  }
}
