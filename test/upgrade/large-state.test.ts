/** The release stored a golem with 100 KB of orders, and a state's list is now limited to 16 KB. */
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { importCampaign, openRecordedCampaign } from './support/clients.ts'
import { restoreDatabase } from './support/fixtures.ts'
import { getReleaseExport, recording } from './support/replay.ts'

const service = await startService(t, await restoreDatabase())
const golem = { id: recording.campaigns.large.constructIds.large }

for (const [source, campaign] of Object.entries({
  database: openRecordedCampaign(service, 'large'),
  export: await importCampaign(service, getReleaseExport('large')),
})) {
  t.test(`a state above the limit from the release's ${source} can be played`, async (t) => {
    const { gm, path, applyAction, advanceClock, undoEvent, getConstruct, listAll } = campaign
    const getState = async () => (await getConstruct(golem)).state
    const initialState = await getState()
    t.ok(JSON.stringify(initialState.instructions).length > 99_000)

    const firstPage = await expectSuccess(gm.get(`${path}/events?limit=200`))
    t.ok(firstPage.items.length < (await listAll('events')).length, 'a page ends after 1 MB')
    t.match(await applyAction(golem, { type: 'instruct', instruction: 'Wait' }), {
      status: 409,
      body: { code: 'state-too-large' },
    })

    const damage = await expectSuccess(
      applyAction(golem, { type: 'damage', amount: 12, injury: 'Cracked arm' }),
    )
    const damagedState = await getState()
    t.hasStrict(damagedState, {
      FT: initialState.FT - 4,
      injuries: ['Cracked arm'],
      instructions: initialState.instructions,
    })

    const clockStep = await expectSuccess(advanceClock('1 week'))
    t.equal((await getState()).status, 'inactive')
    await expectSuccess(undoEvent(clockStep.seq))
    t.strictSame(await getState(), damagedState)
    await expectSuccess(undoEvent(damage.event.seq))
    t.strictSame(await getState(), initialState)

    await expectSuccess(gm.delete(campaign.getConstructPath(golem)))
    await expectSuccess(undoEvent((await listAll('events')).at(-1).seq))
    t.strictSame(await getState(), initialState, 'undo restores it after a deletion')

    const copy = await importCampaign(service, await expectSuccess(gm.get(`${path}/export`)))
    t.strictSame(await copy.getConstruct(golem), await getConstruct(golem))
    t.strictSame(await copy.listAll('events'), await listAll('events'))
  })
}
