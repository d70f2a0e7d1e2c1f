import t from 'tap'
import { startService } from '../support/service.ts'
import { expectSuccess } from '../support/api.ts'
import { importCampaign, openRecordedCampaign } from './support/clients.ts'
import { restoreDatabase } from './support/fixtures.ts'
import { recording, replayExchanges } from './support/replay.ts'

/** Many undos that the release rejected now succeed, and a viewer now loses an undone creation. */
function isComparable({ request, response }) {
  return response.status < 400 && request.caller !== 'viewer'
}

t.test(
  'each undo that the release allowed has the response and the effect that it had',
  async (t) => {
    const service = await startService(t, await restoreDatabase())
    await replayExchanges(t, service.url, recording.stages.undos.filter(isComparable))
  },
)

t.test(
  'format 1 events are undone past the clock, redone, and restored after a move',
  async (t) => {
    const service = await startService(t, await restoreDatabase())
    const { gm, path, listAll, undoEvent, getConstruct } = openRecordedCampaign(service, 'main')
    const events = await listAll('events')
    const findEvent = (summary) => events.findLast((event) => event.summary.startsWith(summary))

    const damage = findEvent('custom-construct took 4 damage')
    t.match((await undoEvent(damage.undoneBy)).body, { code: 'later-events' })
    const fuel = findEvent('animated-object burned')
    const [{ state, ...animatedObject }] = fuel.constructs
    const { event } = await expectSuccess(undoEvent(fuel.seq))
    t.hasStrict(await getConstruct(animatedObject), { name: 'Cart' })
    const redo = await expectSuccess(undoEvent(event.seq))
    const remainingField = Object.keys(state).find((key) => state[key]?.seconds === 25 * 3600)
    // The clock has since advanced 10 minutes and 2 hours, and the fuel gave 1 hour.
    t.equal(event.constructs[0].state[remainingField].seconds, 24 * 3600 - 7800)
    t.equal(redo.event.constructs[0].state[remainingField].seconds, 25 * 3600 - 7800)

    const deletion = findEvent('hiddenThenDeleted was removed')
    const copy = await importCampaign(service, await expectSuccess(gm.get(`${path}/export`)))
    await expectSuccess(copy.undoEvent(deletion.seq))
    t.hasStrict(await copy.getConstruct(deletion.constructs[0]), {
      name: 'hiddenThenDeleted',
      hidden: true,
    })
  },
)
