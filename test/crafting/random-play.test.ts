import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { startService } from '../support/service.ts'
import { ASH, createWorkshop, DAY, readCampaign, RITUAL_PATH } from './support.ts'

const service = await startService(t)

/** Each request has all of its dice, so that a replay has the same outcome. */
function buildRequest({ choice, amount }) {
  const rolls = [amount % 2 ? 30 : 70, 30]
  const roll = { crafter: 'Ysolde', design: ASH.design, rolls: [50] }
  const editProject = (status) => async (workshop) => {
    const [project] = await workshop.listAll('projects', 'status=in-progress&status=paused')
    return project && workshop.editProject(project, { status })
  }
  const requests = [
    ({ orderProject }) => orderProject({ ...ASH, maxRetries: 1, rolls }),
    ({ orderProject }) => orderProject({ ...ASH, rolls }),
    ({ advanceClock }) => advanceClock(amount * DAY, true),
    ({ advanceClock }) => advanceClock(amount * 900, true),
    ({ gm }) => gm.post(RITUAL_PATH, roll),
    ({ gm }) => gm.post('/v1/spells/instant-golem/attempts', roll),
    ({ gm, getCrafterPath }) => gm.patch(getCrafterPath(), { add: { silver: 20 * amount } }),
    editProject(['paused', 'queued', 'cancelled'][amount % 3]),
  ]
  return requests[choice % requests.length]
}

const step = fc.record({
  isUndo: fc.boolean(),
  choice: fc.nat(),
  amount: fc.integer({ min: 1, max: 12 }),
})

t.test(
  'after any undo or redo, crafters and projects are as if only the events in effect had happened',
  async (t) => {
    let undoCount = 0
    async function playSteps(steps) {
      const workshop = await createWorkshop(service, { silver: 400 })
      const requestsBySeq = new Map()
      for (const currentStep of steps) {
        const events = await workshop.listAll('events')
        if (!currentStep.isUndo || events.length === 1) {
          await buildRequest(currentStep)(workshop)
          if ((await workshop.getLastSeq()) > events.length)
            requestsBySeq.set(events.length + 1, buildRequest(currentStep))
          continue
        }
        const candidates = events
          .slice(1)
          .filter(({ parentSeq }) => !parentSeq)
          .slice(-4)
        const { status } = await workshop.undoEvent(
          candidates[currentStep.choice % candidates.length].seq,
          { confirm: true },
        )
        if (status === 409) continue
        undoCount++
        const replay = await createWorkshop(service, { silver: 400 })
        for (const { seq, undoneBy } of await workshop.listAll('events')) {
          if (undoneBy === null && requestsBySeq.has(seq))
            await expectSuccess(requestsBySeq.get(seq)(replay))
        }
        assert.deepEqual(await readCampaign(workshop), await readCampaign(replay))
      }
    }
    const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 25 }), playSteps)
    await fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 8, endOnFailure: true })
    t.ok(undoCount > 20, `${undoCount} undos succeeded`)
  },
)
