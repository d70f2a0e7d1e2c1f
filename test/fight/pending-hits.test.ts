import t from 'tap'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { buildAttack, CLAY_GOLEM, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)

const NOT_PENDING = { status: 409, body: { code: 'hit-not-pending' } }

/** Mira's Rusty has hit the GM's Mudlark for 11 damage, of which its NA absorbs 2. */
async function createFight() {
  const campaign = await createFightCampaign(service)
  const { gm, mira, path, saveConstruct, applyAction } = campaign
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const rusty = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
  const { event } = await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6]), mira))
  return {
    ...campaign,
    mudlark,
    rusty,
    attackEvent: event,
    listHits: async () => (await expectSuccess(gm.get(`${path}/pending-hits`))).items,
    applyHit: ({ id }, client = gm) => client.post(`${path}/pending-hits/${id}/apply`),
  }
}

t.test('two GMs apply a hit once, and it is pending again after an undo', async (t) => {
  const { mudlark, rusty, attackEvent, listHits, applyHit, getConstruct, undoEvent, createMember } =
    await createFight()
  const hits = await listHits()
  const [hit] = hits
  t.equal(hits.length, 1)
  t.hasStrict(hit, {
    seq: attackEvent.seq,
    attacker: { id: rusty.id },
    target: { id: mudlark.id },
    summary: 'Rusty attacked Mudlark: a hit for 11 damage',
    action: attackEvent.result.hit,
  })

  const otherGm = await createMember('gm')
  const responses = await Promise.all([applyHit(hit), applyHit(hit, otherGm)])
  const [applied, rejected] = responses.toSorted((a, b) => a.status - b.status)
  t.hasStrict(applied.body.event, { type: 'action.damage', result: { hitId: hit.id } })
  t.hasStrict(rejected, NOT_PENDING)
  t.equal((await getConstruct(mudlark)).state.FT, 12)
  t.strictSame(await listHits(), [])

  const { event: undo } = await expectSuccess(undoEvent(applied.body.event.seq))
  t.strictSame(await listHits(), hits)
  await expectSuccess(applyHit(hit))
  t.equal((await undoEvent(undo.seq)).body.code, 'later-events', 'a redo cannot apply it twice')
  t.equal((await getConstruct(mudlark)).state.FT, 12)
})

t.test("each of a group's equal hits is applied separately", async (t) => {
  const { mira, mudlark, saveConstruct, actOnGroup, listHits, applyHit } = await createFight()
  await saveConstruct({ ...MACE_GOLEM, name: 'Clank', owner: 'Mira' })
  await expectSuccess(actOnGroup({ owner: 'Mira' }, buildAttack(mudlark, [40, 6, 40, 6]), {}, mira))
  const hits = await listHits()
  t.strictSame(
    hits.map(({ attacker }) => attacker.name),
    ['Rusty', 'Rusty', 'Clank'],
  )
  await expectSuccess(applyHit(hits[2]))
  t.strictSame(await listHits(), hits.slice(0, 2))
})

t.test('a hit is not pending if its attack is undone or its target is deleted', async (t) => {
  const { gm, mudlark, attackEvent, listHits, applyHit, undoEvent, getConstructPath } =
    await createFight()
  const [hit] = await listHits()
  const { event: undo } = await expectSuccess(undoEvent(attackEvent.seq))
  t.strictSame(await listHits(), [])
  t.hasStrict(await applyHit(hit), NOT_PENDING)

  await expectSuccess(undoEvent(undo.seq))
  t.strictSame(await listHits(), [hit])
  await expectSuccess(gm.delete(getConstructPath(mudlark)))
  t.strictSame(await listHits(), [])
  t.equal((await applyHit(hit)).status, 404)
})

t.test('only a GM lists and applies hits, and an unknown hit is a 404', async (t) => {
  const { mira, path, listHits, applyHit } = await createFight()
  const [hit] = await listHits()
  t.equal((await mira.get(`${path}/pending-hits`)).status, 403)
  t.equal((await applyHit(hit, mira)).status, 403)
  for (const id of ['1-0', `${hit.seq}-1`, '999-0']) t.equal((await applyHit({ id })).status, 404)
})
