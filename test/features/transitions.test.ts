import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

const DESIGN = { type: 'wood', height: 5, rank: 6 }
const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'

t.test("a roll's event names the construct that it saves", async (t) => {
  const { gm, createMember, listAll } = await service.createCampaign()
  const viewer = await createMember('viewer')
  const saveByRitual = (saveAs) =>
    expectSuccess(gm.post(RITUAL_PATH, { design: DESIGN, rolls: [1], secret: false, saveAs }))
  await saveByRitual({ name: 'Ash' })
  await saveByRitual({ name: 'Oak', masked: true })
  const [open, masked] = await listAll('events', '', viewer)
  t.match(open.summary, /shaping a rank 6 wood golem.*\. Ash joined the campaign$/)
  t.equal(masked.summary, 'Oak appeared')
})

t.test('a spell on a masked construct is a change, and not its creation', async (t) => {
  const { gm, saveConstruct, createMember, listAll } = await service.createCampaign()
  const viewer = await createMember('viewer')
  const oak = await saveConstruct({
    name: 'Oak',
    design: DESIGN,
    state: { status: 'active' },
    masked: true,
  })
  await expectSuccess(
    gm.post('/v1/spells/possess-golem/attempts', { construct: oak.id, spellRank: 4, rolls: [1] }),
  )
  t.hasStrict((await listAll('events', '', viewer)).at(-1), {
    type: 'construct.updated',
    summary: 'Oak changed',
    dice: [],
    result: null,
  })
})

t.test("a clock step's card counts the new status of a masked construct", async (t) => {
  const { gm, path, saveConstruct, applyAction } = await service.createCampaign()
  const oak = await saveConstruct({ design: DESIGN, masked: true })
  await expectSuccess(applyAction(oak, { type: 'activate' }))
  const card = await expectSuccess(gm.post(`${path}/clock?format=card`, { by: '3 days' }))
  t.equal(card.fields.find(({ name }) => name === 'With a new status').value, '1')
})
