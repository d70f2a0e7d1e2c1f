import t from 'tap'
import { fleshGolem } from '../../src/rules/dragonquest/flesh-golem/kind.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)

t.test('a player who receives an investment triggers it, and undo stores it again', async (t) => {
  const campaign = await service.createCampaign()
  const { gm, createMember, applyAction, getConstruct } = campaign
  const [creator, triggerer] = [await createMember('player'), await createMember('player', 'Tam')]
  const instant = { spellRank: 8, storage: 'invested' }
  const design = { type: 'clay', height: 6, rank: 4, creator: 'Mira', instant }
  const golem = await campaign.saveConstruct({ design })
  await expectSuccess(gm.patch(campaign.getConstructPath(golem), { owner: 'Tam' }))
  await expectSuccess(campaign.advanceClock('100 days'))
  t.strictSame((await getConstruct(golem)).state, golem.state)

  t.equal((await applyAction(golem, { type: 'trigger' }, creator)).status, 403)
  const { construct, event } = await expectSuccess(
    applyAction(golem, { type: 'trigger' }, triggerer),
  )
  t.hasStrict(construct.state, { status: 'active', master: 'Tam' })
  await expectSuccess(campaign.undoEvent(event.seq))
  t.equal((await getConstruct(golem)).state.status, 'stored')
})

t.test('a flesh golem obeys its creator, and not a later owner', async (t) => {
  const { gm, createMember, saveConstruct, applyAction, getConstructPath } =
    await service.createCampaign()
  const [creator, laterOwner] = [await createMember('player'), await createMember('player', 'Tam')]
  const golem = await saveConstruct({ kind: 'flesh-golem', design: fleshGolem.example }, creator)
  const request = { type: 'instruct', instruction: 'Dig' }
  const { construct } = await expectSuccess(applyAction(golem, request, creator))
  t.strictSame(construct.state.instructions, ['Dig'])
  await expectSuccess(gm.patch(getConstructPath(golem), { owner: 'Tam' }))
  t.hasStrict(await applyAction(golem, request, laterOwner), {
    status: 409,
    body: { code: 'not-master' },
  })
})
