import assert from 'node:assert/strict'
import { hash } from 'node:crypto'
import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { test } from 'tap'
import { DiscordMessage, renderDiscordMessage } from '../../src/render/discord.ts'
import { HTML_POLICY, renderHtml } from '../../src/render/html.ts'
import { renderMarkdown } from '../../src/render/markdown.ts'
import { getSchemaError, PROPERTY_TEST_OPTIONS } from '../support/rules.ts'

const sampleCard = {
  title: 'Rusty',
  subtitle: 'Iron golem, rank 10',
  fields: [
    { name: 'PS', value: '24' },
    { name: 'Grapple', value: '-9' },
  ],
  sections: [
    { title: 'Combat', fields: [{ name: 'Defence', value: '18' }], lines: ['Rusts', 'Sinks'] },
    { title: 'Injuries', lines: [] },
    { title: 'Notes', lines: ['Found in a bog.\nOwes 5 sp.'] },
  ],
}
const emptyCard = { title: 'Rusty', subtitle: '', fields: [], sections: [] }
const buildNoteCard = (note) => ({ ...emptyCard, sections: [{ title: 'Notes', lines: [note] }] })

const FRAGMENTS = [
  ...'\\ * ** _ __ ~~ || ` ``` # ## -# - + = === --- > >>> 1. 2) | :-: ! & &amp; &#35; " $'.split(
    ' ',
  ),
  ...'[a](https://example.com) [a]: <b> </style> <script> <!-- <@1> <@&1> <#1> <t:1>'.split(' '),
  ...'@everyone @here https://example.com/a_b golem 7 é 🗿 👨‍👩‍👧 \ud83d \0'.split(' '),
  ...' , ,    ,\t,\n,\n,\n\n,\r\n,\r,\u2028,\u00a0'.split(','),
]
const shortText = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 10 })
const longText = fc
  .tuple(shortText, fc.nat(700))
  .map(([text, repeatCount]) => text.repeat(repeatCount))

function generateCards(text, maxSections) {
  const fields = fc.array(fc.record({ name: text, value: text }), { maxLength: 3 })
  const section = fc.record({ title: text, fields, lines: fc.array(text, { maxLength: 3 }) })
  const sections = fc.array(section, { maxLength: maxSections, size: 'max' })
  return fc.record({ title: text, subtitle: text, fields, sections })
}

const markdown = new MarkdownIt({ html: true })
const parseTokens = (source) =>
  markdown.parse(source, {}).flatMap((token) => token.children ?? token)
const stripInvisible = (text) => text.toWellFormed().replace(/[\s\p{Cc}\u200b]/gu, '')
const buildUniformCard = (text) => ({
  title: text,
  subtitle: text,
  fields: [{ name: text, value: text }],
  sections: [
    { title: text, lines: [text, text] },
    { title: 'Notes', lines: [text] },
  ],
})
const renderDiscordNote = (note) =>
  renderDiscordMessage(buildNoteCard(note)).embeds[0].fields[0].value
const extractTags = (html) => html.match(/<\/?[^\s>]*/g)
const assertProperty = (t, property, runCount = PROPERTY_TEST_OPTIONS.numRuns) =>
  t.doesNotThrow(() => fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: runCount }))

test('Markdown renders a card without tables or empty sections', async (t) => {
  t.equal(
    renderMarkdown(sampleCard),
    '# Rusty\n\nIron golem, rank 10\n\n**PS:** 24 · **Grapple:** -9\n\n' +
      '## Combat\n\n- **Defence:** 18\n- Rusts\n- Sinks\n\n' +
      '## Notes\n\nFound in a bog.  \nOwes 5 sp.\n',
  )
  t.equal(renderMarkdown(emptyCard), '# Rusty\n')
})

test('a Markdown parser parses user input as literal text in every position', async (t) => {
  const TEXT_TOKEN_TYPES = new Set(['text', 'hardbreak', 'paragraph_open', 'paragraph_close'])
  const listStructuralTypes = (tokens) =>
    tokens.map(({ type }) => type).filter((type) => !TEXT_TOKEN_TYPES.has(type))
  const expected = listStructuralTypes(parseTokens(renderMarkdown(buildUniformCard('plain'))))
  const property = fc.property(shortText.filter(stripInvisible), (text) => {
    const source = renderMarkdown(buildUniformCard(text))
    const tokens = parseTokens(source)
    const visibleText = stripInvisible(text)
    assert.deepEqual(listStructuralTypes(tokens), expected)
    assert.equal(
      stripInvisible(tokens.map(({ content }) => content).join('')),
      `${visibleText}${visibleText}${visibleText}:${visibleText}${visibleText}${visibleText}${visibleText}Notes${visibleText}`,
    )
    assert.doesNotMatch(source, /@everyone|@here/)
  })
  assertProperty(t, property, 2000)
})

test('a Discord message is one embed, with a field for each section', async (t) => {
  t.strictSame(renderDiscordMessage(sampleCard), {
    embeds: [
      {
        title: 'Rusty',
        description: 'Iron golem, rank 10\n\n**PS:** 24 · **Grapple:** -9',
        color: 0x9a5b22,
        fields: [
          { name: 'Combat', value: '**Defence:** 18\n• Rusts\n• Sinks' },
          { name: 'Notes', value: 'Found in a bog.\nOwes 5 sp.' },
        ],
      },
    ],
    allowed_mentions: { parse: [] },
  })
  t.equal(getSchemaError(DiscordMessage, renderDiscordMessage(emptyCard)), undefined)
})

test('Discord-specific markup is escaped', async (t) => {
  t.equal(renderDiscordNote('@everyone <@&12>'), '@\u200beveryone \\<@\\&12\\>')
  t.equal(renderDiscordNote('[a](https://example.com)'), '\\[a\\](https\\://example.com)')
  t.equal(renderDiscordNote('# big\n  -# small\n> quote'), '\\# big\n\\-\\# small\n\\> quote')
  t.equal(renderDiscordNote('||secret||'), '\\|\\|secret\\|\\|')
})

test('a long note is truncated with a notice, and later sections are intact', async (t) => {
  const multiCodePointEmoji = '👨‍👩‍👧'
  const card = buildNoteCard(multiCodePointEmoji.repeat(2500))
  const { embeds } = renderDiscordMessage({
    ...card,
    sections: [...card.sections, sampleCard.sections[0]],
  })
  t.match(embeds[1].description, new RegExp(`^(${multiCodePointEmoji}){500,}…$`))
  t.equal(embeds[1].fields[0].value, '**Defence:** 18\n• Rusts\n• Sinks')
  t.match(embeds[1].footer.text, /^Cut to fit/)
  t.match(
    renderDiscordMessage(buildNoteCard('*'.repeat(20_000))).embeds[1].description,
    /^(\\\*)+…$/,
  )
})

test('a section too long for a field is not truncated while the message is within its limit', async (t) => {
  const { embeds } = renderDiscordMessage(buildNoteCard('a'.repeat(4096)))
  t.equal(embeds[1].description, 'a'.repeat(4096))
  t.equal(embeds[1].footer, undefined)
})

test("any card stays within Discord's limits, with no unescaped or unbalanced markup", async (t) => {
  const text = fc.oneof({ arbitrary: shortText, weight: 6 }, { arbitrary: longText, weight: 1 })
  const property = fc.property(
    fc.oneof(generateCards(text, 4), generateCards(text, 40)),
    (card) => {
      const message = renderDiscordMessage(card)
      assert.equal(getSchemaError(DiscordMessage, message), undefined)
      const texts = message.embeds
        .flatMap(({ title, description, fields, footer }) => [
          title,
          description,
          footer?.text,
          ...fields.flatMap(({ name, value }) => [name, value]),
        ])
        .filter((part) => part !== undefined)
      assert.ok(texts.join('').length <= 6000)
      for (const part of texts) {
        assert.ok(part.trim() && part.isWellFormed())
        const unescaped = part.replace(/\\[!-/:-@[-`{-~]/g, 'x').replace(/\*\*[^*\n]+:\*\*/g, 'x')
        assert.doesNotMatch(unescaped, /[\\*_~|`#<>[\]]|@everyone|@here|:\/\/|^\s*(-|\d+\.) /m)
      }
      const isTruncated = texts.some((part) => part.endsWith('…'))
      assert.ok(!isTruncated || message.embeds.at(-1).footer)
    },
  )
  assertProperty(t, property)
})

test('sections after the 25th are reported as truncated', async (t) => {
  const sections = Array.from({ length: 26 }, () => sampleCard.sections[0])
  const [embed] = renderDiscordMessage({ ...emptyCard, sections }).embeds
  t.equal(embed.fields.length, 25)
  t.match(embed.footer.text, /^Cut to fit/)
})

test("the HTML policy allows only the sheet's inline stylesheet", async (t) => {
  const html = renderHtml(sampleCard)
  const [, style] = /<style>(.*)<\/style>/s.exec(html)
  t.equal(
    HTML_POLICY,
    `default-src 'none'; style-src 'sha256-${hash('sha256', style, 'base64')}'; ` +
      "base-uri 'none'; form-action 'none'",
  )
  t.notMatch(html, /<script|src=|href=|url\(|style=/)
  t.match(html, '<dt>PS</dt><dd>24</dd>')
  t.notMatch(html, 'Injuries')
  t.notMatch(renderHtml(emptyCard), /<dl|<section/)
})

test('user input adds no HTML tag, and is preserved', async (t) => {
  const property = fc.property(generateCards(shortText, 3), (card) => {
    const plain = JSON.parse(JSON.stringify(card), (_key, v) => (typeof v === 'string' ? 'a' : v))
    const html = renderHtml(card)
    assert.deepEqual(extractTags(html), extractTags(renderHtml(plain)))
    const [, title] = /<h1[^>]*>([^<]*)</.exec(html)
    assert.equal(title.replace(/&[^;]+;/g, markdown.utils.unescapeAll), card.title)
  })
  assertProperty(t, property)
})
