import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import t from 'tap'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { EDGE_CASE_TEXT } from '../support/arbitrary.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

async function importAndExport(file) {
  const campaign = await expectSuccess(postImport(service, file, '?externalId='))
  const { token, path } = createCampaignClient(service.url, campaign)
  const headers = { authorization: `Bearer ${token}` }
  return (await fetch(`${service.url}${path}/export`, { headers })).text()
}

/** Sends `text` in every field that holds a user's text. A request may be rejected, but not fail. */
async function playWithText({ gm, path, saveConstruct, applyAction }, text) {
  const design = { type: 'iron', height: 6, rank: 10 }
  const labels = { name: text, owner: text, notes: text, gmNotes: text, tags: [text] }
  const adept = { name: text }
  const ability = { name: text, part: text }
  const rollFleshGolem = (donor) =>
    gm.post('/v1/rituals/flesh-golem/attempts', {
      design: {
        rank: 5,
        donors: [{ name: 'Ogre', stats: { EN: 9 }, parts: ['brain', 'muscles'], ...donor }],
      },
      adept,
      saveAs: { name: 'Seams' },
    })
  const golem = await saveConstruct()
  const responses = [
    await gm.patch(path, { name: text }),
    await gm.patch(`${path}/house-rules/kismet`, { materials: { [text]: { cpPerLb: 1 } } }),
    await gm.post(`${path}/constructs`, {
      kind: 'custom-construct',
      ...labels,
      design: { size: 'tiny', material: text },
    }),
    await gm.post('/v1/rituals/binder-golem/attempts', {
      design: { ...design, attunements: [{ name: text, kind: 'language' }], creatorLanguage: text },
      adept,
      rolls: [30],
      saveAs: labels,
    }),
    await gm.post('/v1/spells/instant-golem/attempts', {
      design,
      storage: 'invested',
      triggerer: text,
      rolls: [20],
      saveAs: labels,
    }),
    await gm.post('/v1/animations/attempts', {
      design: { size: 'tiny', rank: 1, essence: 'arcane', commands: [text] },
      baseChance: 90,
      rolls: [1],
      saveAs: labels,
    }),
    await rollFleshGolem({ name: text, parts: ['brain', 'muscles', text], talents: [ability] }),
    await rollFleshGolem({
      naturalWeapons: [{ name: text, part: 'brain' }],
      weaponRanks: { [text.replaceAll('_', '')]: 4 },
    }),
    await applyAction(golem, { type: 'activate', adept }),
    await applyAction(golem, { type: 'instruct', instruction: text }),
    await applyAction(golem, { type: 'possess', spellRank: 1 }),
    await applyAction(golem, { type: 'damage', amount: 1, injury: text }),
    await applyAction(golem, { type: 'set', master: text }),
    await gm.actAsPlayer(text.toWellFormed()).post('/v1/animations/attempts', {
      design: { size: 'tiny', rank: 1, essence: 'arcane' },
      secret: true,
    }),
  ]
  for (const { status, text: body } of responses) assert(status < 500, body)
  return responses.filter(({ status }) => status < 300).length
}

t.test('whatever is accepted exports and imports unchanged', async (t) => {
  let acceptedCount = 0
  const texts = fc.string({ unit: 'binary', minLength: 1, maxLength: 200, size: 'max' })
  const property = fc.asyncProperty(texts, async (text) => {
    const campaign = await service.createCampaign({ playersGiveDice: true })
    acceptedCount += await playWithText(campaign, text)
    const file = await expectSuccess(campaign.gm.get(`${campaign.path}/export`))
    assert.equal(await importAndExport(file), file)
  })
  const examples = ['Mira', ...EDGE_CASE_TEXT].map((text) => [text])
  await fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 40, examples, endOnFailure: true })
  t.ok(acceptedCount > 300, `${acceptedCount} requests were accepted`)
})

const readLines = (file) =>
  file
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

t.test("the release's exports import, with the values that its own import rejected", async (t) => {
  const file = readFileSync('test/fixtures/format-1/outside-schema.jsonl', 'utf8')
  const upgraded = await importAndExport(file)
  const listDesigns = (text) =>
    readLines(text)
      .filter(({ type }) => type === 'construct')
      .map(({ data }) => JSON.stringify(data.design))
  t.same(listDesigns(upgraded), listDesigns(file))
  t.match(upgraded, '"weaponRanks":{"__proto__":4}')
  t.equal(await importAndExport(upgraded), upgraded)
})

t.test('house rules that the release let grow past 8 MB import', async (t) => {
  const [{ data: campaign }] = readLines(
    readFileSync('test/fixtures/format-1/outside-schema.jsonl', 'utf8'),
  )
  const buildRow = (index) => ({
    cpPerLb: 1,
    aliases: Array.from({ length: 100 }, (_, alias) => `${index} ${alias}`.padEnd(200, '\u0001')),
  })
  const materials = Object.fromEntries(
    Array.from({ length: 50 }, (_, index) => [`alloy-${index}`, buildRow(index)]),
  )
  const traits = Object.fromEntries(
    Array.from({ length: 90 }, (_, index) => [`trait-${index}`, '\u0001'.repeat(500)]),
  )
  const golemTypes = Object.fromEntries(
    ['clay', 'iron', 'rag-and-string', 'stone', 'wood'].map((id, index) => [
      id,
      { traits, aliases: buildRow(index).aliases },
    ]),
  )
  const weapons = Object.fromEntries(
    ['mace', 'dagger', 'sabre', 'rapier', 'broadsword', 'spear', 'flail'].map((id, index) => [
      id,
      { aliases: buildRow(index).aliases },
    ]),
  )
  const houseRules = { kismet: { materials }, dragonquest: { golemTypes, weapons } }
  const file = [
    { type: 'campaign', data: { ...campaign, houseRules } },
    { type: 'end', data: { constructs: 0, events: 0 } },
  ]
    .map((line) => JSON.stringify(line))
    .join('\n')
  t.ok(file.length > 8 * 2 ** 20)
  assert.deepEqual(readLines(await importAndExport(file))[0].data.houseRules, houseRules)
})
