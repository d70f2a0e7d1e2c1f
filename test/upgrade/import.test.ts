import t from 'tap'
import { startService } from '../support/service.ts'
import { importCampaign } from './support/clients.ts'
import { getReleaseExport, recording, replayExchanges } from './support/replay.ts'

const service = await startService(t)
const MEMBERS = {
  player: ['player', 'Zoë'],
  otherPlayer: ['player', 'Tam'],
  viewer: ['viewer', 'Site'],
}

for (const label of Object.keys(recording.campaigns)) {
  t.test(`the release's export of campaign "${label}" gives the release's responses`, async (t) => {
    const { path, token, createMember, listAll, undoEvent } = await importCampaign(
      service,
      getReleaseExport(label),
    )
    const tokens = { gm: token }
    for (const [caller, [role, name]] of Object.entries(MEMBERS)) {
      tokens[caller] = (await createMember(role, name)).token
    }
    for (const { seq } of (await listAll('events')).slice(-1)) {
      t.match(await undoEvent(seq), { status: 409, body: { code: 'cannot-undo' } })
    }
    const { contents, visibility, writes } = recording.stages
    const exchanges = [...contents, ...visibility, ...writes].filter(
      ({ campaign }) => campaign === label,
    )
    await replayExchanges(t, service.url, exchanges, { [label]: { path, tokens } })
  })
}
