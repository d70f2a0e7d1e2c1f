import { readFileSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'
import t from 'tap'
import { startService } from '../support/service.ts'
import { importCampaign } from './support/clients.ts'
import { EVENT_FIXTURE } from './support/fixtures.ts'

const RELEASED_EVENT_TYPE_COUNT = 30

t.test("the release's events of every type import, and conform to the document", async (t) => {
  const file = zstdDecompressSync(readFileSync(EVENT_FIXTURE)).toString()
  const exportedEvents = file
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .flatMap(({ type, data }) => (type === 'event' ? [data] : []))
  const { listAll } = await importCampaign(await startService(t), file)
  // The test client validates each page against the document.
  const events = await listAll('events')
  t.equal(new Set(events.map(({ type }) => type)).size, RELEASED_EVENT_TYPE_COUNT)
  t.strictSame(
    events.map(({ result }) => result),
    exportedEvents.map(({ result }) => result),
  )
})
