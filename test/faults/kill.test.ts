import t from 'tap'
import { createCampaignClient } from '../support/api.ts'
import { createEmptyDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import { auditEventLog, writeUntilDisconnected } from '../support/writers.ts'

t.test('20 SIGKILLs during writes lose no acknowledged write', async (t) => {
  const settings = await createEmptyDatabase()
  let service = await startProcess(t, settings)
  const campaigns = [
    await service.createCampaign(),
    await service.createCampaign(),
    await service.createCampaign(),
  ]
  const acknowledged = []

  for (let round = 0; round < 20; round++) {
    const targetCount = acknowledged.length + 20 + 3 * round
    const writers = [...campaigns, ...campaigns].map((campaign) =>
      writeUntilDisconnected(createCampaignClient(service.url, campaign), acknowledged),
    )
    await waitUntil(() => acknowledged.length >= targetCount)
    await service.kill('SIGKILL')
    await Promise.all(writers)
    service = await startProcess(t, settings)
  }

  for (const campaign of campaigns)
    await t.resolves(auditEventLog(service.url, campaign, acknowledged))
})
