import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import t from 'tap'
import { listActions } from '../../src/rules/actions.ts'
import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { PROPERTY_TEST_OPTIONS } from '../support/rules.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const DRAFTS = [
  { ...IRON_GOLEM, state: { status: 'active' } },
  { ...IRON_GOLEM, design: { type: 'clay', height: 5, rank: 8 }, state: { status: 'active' } },
  ...KINDS.map(({ id, example }) => ({ kind: id, name: id, design: example })),
]

function selectItem(items, index) {
  return items[index % items.length]
}

/** Each request is a function of a campaign and of the dice that it had, so that it can be replayed. */
function buildRequest({ category, target, choice, seconds }, index) {
  const draftIndex = target % DRAFTS.length
  const kind = KINDS.find(({ id }) => id === DRAFTS[draftIndex].kind)
  const buildConstructRequest = (send) => (campaign, rolls) =>
    send(campaign, { id: campaign.ids[draftIndex] }, rolls)
  const buildPatchRequest = (body) =>
    buildConstructRequest(({ gm, getConstructPath }, construct) =>
      gm.patch(getConstructPath(construct), body),
    )
  if (category === 'clock') return ({ advanceClock }) => advanceClock(seconds, true)
  if (category === 'action') {
    const { type, example } = selectItem(listActions(kind), choice)
    return buildConstructRequest(({ applyAction }, construct, rolls) =>
      applyAction(construct, { type, ...example, ...(rolls && { rolls }) }),
    )
  }
  const houseRules = { golemTypes: { [selectItem(['stone', 'wood'], target)]: { NA: index % 9 } } }
  return selectItem(
    [
      buildPatchRequest({ notes: `Note ${index}` }),
      buildPatchRequest({ gmNotes: `Secret ${index}` }),
      buildPatchRequest({ name: `Name ${index}` }),
      buildPatchRequest({ hidden: seconds % 2 === 0 }),
      buildPatchRequest({ design: { rank: 1 + (seconds % 5) }, confirm: true }),
      buildConstructRequest(({ gm, getConstructPath }, construct) =>
        gm.delete(getConstructPath(construct)),
      ),
      ({ gm, path }) => gm.patch(path, { name: `Campaign ${index}` }),
      ({ gm, path }) => gm.patch(`${path}/house-rules/dragonquest`, houseRules),
    ],
    choice,
  )
}

async function startCampaign() {
  const campaign = await service.createCampaign()
  const { gm, path } = campaign
  const { items } = await expectSuccess(gm.post(`${path}/constructs/batch`, { items: DRAFTS }))
  return { ...campaign, ids: items.map(({ id }) => id) }
}

async function readState({ gm, path, listAll }) {
  const { name, gameTime } = await expectSuccess(gm.get(path))
  const constructs = (await listAll('constructs')).map(
    ({ id: _id, version: _version, createdAt: _createdAt, updatedAt: _updatedAt, ...rest }) => rest,
  )
  const houseRules = await expectSuccess(gm.get(`${path}/house-rules/dragonquest`))
  return { name, gameTime, houseRules, constructs }
}

/** Returns the state of a new campaign that gets only the requests whose events are in effect. */
async function replayWithoutUndone(events, requestsBySeq) {
  const campaign = await startCampaign()
  for (const { seq, type, undoneBy, dice, constructs } of events) {
    const changedNothing = type.startsWith('action.') && constructs[0].changedFields.length === 0
    if (undoneBy !== null || !requestsBySeq.has(seq) || changedNothing) continue
    const rolls = dice.length > 0 ? dice.map(({ value }) => value) : undefined
    await expectSuccess(requestsBySeq.get(seq)(campaign, rolls))
  }
  return readState(campaign)
}

const step = fc.record({
  category: fc.constantFrom('action', 'action', 'edit', 'clock', 'undo', 'undo', 'undo'),
  target: fc.oneof(fc.nat(1), fc.nat()),
  choice: fc.nat(),
  seconds: fc.oneof(fc.nat(20_000), fc.nat(800_000)),
})

t.test(
  'after any undo or redo, the state is as if only the events in effect had happened',
  async (t) => {
    let undoCount = 0
    async function playSteps(steps) {
      const campaign = await startCampaign()
      const requestsBySeq = new Map()
      for (const [index, currentStep] of steps.entries()) {
        const { lastSeq } = await expectSuccess(campaign.gm.get(campaign.path))
        if (currentStep.category !== 'undo' || lastSeq === 1) {
          const request = buildRequest(currentStep, index)
          await request(campaign)
          requestsBySeq.set(lastSeq + 1, request)
          continue
        }
        requestsBySeq.delete(lastSeq + 1)
        const seq = Math.max(2, lastSeq - (currentStep.choice % 7))
        const { status, text } = await campaign.undoEvent(seq, { confirm: true })
        assert([200, 409].includes(status), text)
        if (status === 409) continue
        undoCount++
        const expected = await replayWithoutUndone(await campaign.listAll('events'), requestsBySeq)
        assert.deepEqual(await readState(campaign), expected)
      }
    }
    const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), playSteps)
    await fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 10, endOnFailure: true })
    t.ok(undoCount > 50, `${undoCount} undos succeeded`)
  },
)

t.test(
  'undoing every event from the newest always succeeds, and restores each state',
  async (t) => {
    async function playAndUndoAll(steps) {
      const campaign = await startCampaign()
      const statesBySeq = new Map()
      for (const [index, currentStep] of steps.entries()) {
        const { lastSeq } = await expectSuccess(campaign.gm.get(campaign.path))
        statesBySeq.set(lastSeq + 1, await readState(campaign))
        await buildRequest(currentStep, index)(campaign)
      }
      for (const { seq } of (await campaign.listAll('events')).slice(1).toReversed()) {
        await expectSuccess(campaign.undoEvent(seq))
        assert.deepEqual(await readState(campaign), statesBySeq.get(seq))
      }
    }
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 20, maxLength: 30 }),
      playAndUndoAll,
    )
    await t.resolves(
      fc.assert(property, { ...PROPERTY_TEST_OPTIONS, numRuns: 4, endOnFailure: true }),
    )
  },
)
