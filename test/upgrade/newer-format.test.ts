import t from 'tap'
import { spawnService } from '../support/process.ts'
import { startService } from '../support/service.ts'

t.test('a campaign in format 3 gets a 503, and then stops start-up', async (t) => {
  const service = await startService(t)
  const campaign = await service.createCampaign()
  const otherCampaign = await service.createCampaign()
  const golem = await campaign.saveConstruct()
  await service.models.Campaign.where({ id: campaign.id }).updateAndCount({ format: 3 })

  const { gm, path } = campaign
  const expected = { status: 503, body: { detail: /format 3/ } }
  for (const url of ['', '/constructs', `/constructs/${golem.id}`, '/events', '/export']) {
    t.match(await gm.get(path + url), expected, `GET ${url}`)
  }
  t.match(await service.operator.get(path), expected)
  t.match(await campaign.applyAction(golem, { type: 'activate' }), expected)
  t.match(await campaign.advanceClock('1 day'), expected)
  t.ok(await otherCampaign.saveConstruct(), 'other campaigns are served')
  await service.stop()

  const { code, stderr } = await spawnService(t, service.settings).exited
  t.equal(code, 1)
  t.match(stderr, new RegExp(`^.*campaign ${campaign.id} in format 3.*\n$`))
})
