import t from 'tap'
import { createCampaignClient } from '../support/api.ts'
import { NEEDS_POSTGRES, createPostgresDatabase } from '../support/databases.ts'
import { startProcess } from '../support/process.ts'
import { waitUntil } from '../support/streams.ts'
import { auditEventLog, writeUntilDisconnected } from '../support/writers.ts'

t.test(
  'two instances start concurrently, and shut down gracefully under load',
  NEEDS_POSTGRES,
  async (t) => {
    const settings = await createPostgresDatabase()
    const instances = await Promise.all([startProcess(t, settings), startProcess(t, settings)])
    const campaign = await instances[0].createCampaign()
    const acknowledged = []
    const writers = instances.flatMap(({ url }) =>
      Array.from({ length: 6 }, () =>
        writeUntilDisconnected(createCampaignClient(url, campaign), acknowledged),
      ),
    )

    for (const instance of instances) {
      const targetCount = acknowledged.length + 150
      await waitUntil(() => acknowledged.length > targetCount)
      t.equal((await instance.kill('SIGTERM')).code, 0)
    }
    await Promise.all(writers)

    const { url } = await startProcess(t, settings)
    t.equal(
      await auditEventLog(url, campaign, acknowledged),
      acknowledged.length,
      'every committed write was acknowledged',
    )
  },
)
