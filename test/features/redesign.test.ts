/** A new sheet that kills, heals or cuts running time needs the GM's confirmation. */
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const buildFleshDesign = (EN) => ({
  rank: 1,
  donors: [{ name: 'Ogre', stats: { EN, FT: 20 }, parts: ['muscles', 'brain'] }],
})
const CASES = {
  'killing a Binder golem': [
    { ...IRON_GOLEM, state: { status: 'active', EN: 4 } },
    { type: 'wood' },
    /from active to dead/,
  ],
  'cutting running time': [
    { ...IRON_GOLEM, state: { status: 'active' } },
    { rank: 9 },
    /from 66 hours to 60 hours/,
  ],
  'restoring AG': [
    { design: { type: 'clay', height: 6, rank: 5 }, state: { AG: 11 } },
    { type: 'iron' },
    /heal 5 of the 5 AG/,
  ],
  'killing a flesh golem': [
    { kind: 'flesh-golem', design: buildFleshDesign(30), state: { EN: 2 } },
    buildFleshDesign(10),
    /from active to dead/,
  ],
  'healing a custom construct': [
    {
      kind: 'custom-construct',
      design: { size: 'medium', material: 'wood', hitDice: 4 },
      state: { hitPoints: 22 },
    },
    { size: 'tiny', hitDice: 1 },
    /heal 16 of the 20 hit points/,
  ],
  'erasing a missing command': [
    {
      kind: 'animated-object',
      design: { size: 'large', rank: 1, essence: 'arcane', commands: ['follow'] },
      state: { missingCommands: ['follow'] },
    },
    { commands: [] },
    /its command "follow"/,
  ],
}

for (const [name, [draft, design, detail]] of Object.entries(CASES)) {
  t.test(name, async (t) => {
    const { gm, saveConstruct, getConstruct, getConstructPath } = await service.createCampaign()
    const construct = await saveConstruct(draft)
    const url = getConstructPath(construct)
    t.match(await gm.patch(url, { design }), {
      status: 409,
      body: { code: 'confirmation-required', detail },
    })
    t.strictSame(await getConstruct(construct), construct)
    t.match(await gm.patch(url, { design, confirm: true }), { status: 200, body: { version: 2 } })
  })
}

t.test(
  'an edit that keeps the damage needs no confirmation, and a player cannot confirm',
  async (t) => {
    const { gm, saveConstruct, getConstructPath, createMember } = await service.createCampaign()
    const url = getConstructPath(
      await saveConstruct({ owner: 'Mira', state: { status: 'active', EN: 4 } }),
    )
    t.match(await gm.patch(url, { design: { rank: 11 } }), {
      status: 200,
      body: { state: { EN: 5 } },
    })
    const player = await createMember('player')
    t.match(await player.patch(url, { notes: 'Mine', confirm: true }), { status: 403 })
  },
)

t.test('`recompute` under new house rules', async (t) => {
  const { gm, path, saveConstruct, applyAction } = await service.createCampaign()
  const golem = await saveConstruct({ state: { status: 'active' } })
  await expectSuccess(
    gm.put(`${path}/house-rules/dragonquest`, {
      golemTypes: { iron: { ritual: { activeHoursPerRank: 1 } } },
    }),
  )
  t.match(await applyAction(golem, { type: 'recompute' }), {
    status: 409,
    body: { code: 'confirmation-required', detail: /66 hours to 16 hours/ },
  })
  t.match(await applyAction(golem, { type: 'recompute', confirm: true }), {
    body: { construct: { state: { activeRemaining: { text: '16 hours' } } } },
  })
})
