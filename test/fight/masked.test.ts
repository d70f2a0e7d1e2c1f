import t from 'tap'
import { createCampaignClient, expectSuccess } from '../support/api.ts'
import { postImport } from '../support/sample-campaign.ts'
import { startService } from '../support/service.ts'
import { buildAttack, CLAY_GOLEM, createFightCampaign, MACE_GOLEM } from './support.ts'

const service = await startService(t)
const FORMATS = ['markdown', 'html', 'discord', 'card']
const FIGURES = /[Cc]lay|\bFT\b|\bEN\b|[Dd]efence|[Cc]hance|absorbed|duke|"design":|"sheet":|rank 5/

t.test(
  'others get the name, kind and status of a masked construct, and can attack it',
  async (t) => {
    const {
      gm,
      mira,
      viewer,
      createMember,
      saveConstruct,
      getConstruct,
      getConstructPath,
      applyAction,
      listAll,
    } = await createFightCampaign(service)
    const mudlark = await saveConstruct({ ...CLAY_GOLEM, masked: true, notes: 'The duke built it' })
    const rusty = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
    for (const reader of [mira, viewer, await createMember('public')]) {
      const record = await getConstruct(mudlark, reader)
      t.hasStrict(record, { name: 'Mudlark', kind: 'binder-golem', masked: true })
      t.strictSame(record.state, { status: 'active' })
      const views = [
        record,
        (await listAll('constructs', '', reader))[0],
        (await listAll('constructs', 'view=summary', reader))[0],
      ]
      for (const format of FORMATS)
        views.push(await expectSuccess(reader.get(`${getConstructPath(mudlark)}?format=${format}`)))
      t.notMatch(JSON.stringify(views), FIGURES)
      t.equal((await reader.get(`${getConstructPath(mudlark)}?explain=true`)).status, 403)
    }

    const { event } = await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6]), mira))
    t.strictSame(Object.keys(event.result).toSorted(), [
      'applied',
      'attacker',
      'damage',
      'outcome',
      'rulings',
      'target',
    ])
    t.strictSame(event.constructs[1].state, { status: 'active' })
    const card = await expectSuccess(
      mira.post(
        `${getConstructPath(rusty)}/actions?format=markdown`,
        buildAttack(mudlark, [40, 6]),
      ),
    )
    t.notMatch(card, /76|chance/i)
    t.equal((await mira.post(`${getConstructPath(rusty)}/odds`, buildAttack(mudlark))).status, 403)
    t.equal(
      (
        await mira.post(`${getConstructPath(mudlark)}/odds`, {
          type: 'attack',
          target: { defence: 0 },
        })
      ).status,
      403,
    )
    t.hasStrict((await listAll('events')).at(-1).result, { chance: 76, hit: { amount: 11 } })
    t.not(
      (await gm.get(getConstructPath(mudlark))).headers.etag,
      (await mira.get(getConstructPath(mudlark))).headers.etag,
    )
  },
)

t.test('only a GM masks a construct, or changes a masked one', async (t) => {
  const { mira, path, saveConstruct, getConstructPath, applyAction, editConstruct } =
    await createFightCampaign(service)
  const rusty = await saveConstruct({ owner: 'Mira' })
  t.equal((await mira.patch(getConstructPath(rusty), { masked: true })).status, 403)
  t.equal((await mira.post(`${path}/constructs`, { ...rusty, masked: true })).status, 403)
  await editConstruct(rusty, { masked: true })
  t.match(await applyAction(rusty, { type: 'activate' }, mira), {
    status: 403,
    body: { detail: /masked/ },
  })
  t.equal((await mira.patch(getConstructPath(rusty), { notes: 'Mine' })).status, 403)
})

for (const isMaskedLater of [false, true]) {
  t.test(
    `no event has the figures of a construct that is masked ${isMaskedLater ? 'later' : 'from the start'}`,
    async (t) => {
      const campaign = await createFightCampaign(service)
      const {
        gm,
        path,
        viewer,
        saveConstruct,
        applyAction,
        editConstruct,
        advanceClock,
        actOnGroup,
        undoEvent,
        listAll,
      } = campaign
      const saveAs = { name: 'Mudlark', masked: !isMaskedLater }
      const roll = await expectSuccess(
        gm.post('/v1/rituals/binder-golem/attempts', {
          design: CLAY_GOLEM.design,
          rolls: [20],
          saveAs,
        }),
      )
      const mudlark = roll.construct
      await expectSuccess(undoEvent((await expectSuccess(undoEvent(roll.seq))).event.seq))
      const rusty = await saveConstruct(MACE_GOLEM)
      await expectSuccess(applyAction(mudlark, { type: 'activate' }))
      await expectSuccess(applyAction(mudlark, { type: 'instruct', instruction: 'Guard the duke' }))
      await expectSuccess(applyAction(mudlark, { type: 'attack', target: { defence: 5 } }))
      await expectSuccess(applyAction(rusty, buildAttack(mudlark, [40, 6])))
      await expectSuccess(actOnGroup({ ids: [rusty.id] }, buildAttack(mudlark, [40, 1])))
      const { event } = await expectSuccess(
        actOnGroup({ ids: [mudlark.id] }, { type: 'damage', amount: '1d4' }),
      )
      await expectSuccess(undoEvent(event.seq))
      await editConstruct(mudlark, { design: { rank: 6 }, confirm: true })
      await expectSuccess(advanceClock('2 days'))
      if (isMaskedLater) await editConstruct(mudlark, { masked: true })

      function assertNoFigures(events) {
        t.ok(events.length > 2)
        const text = JSON.stringify(events, (key, value) =>
          key === 'changedFields' ||
          (key === 'state' && value?.AG === rusty.state.AG && value.EN === rusty.state.EN)
            ? undefined
            : value,
        )
        t.notMatch(text, FIGURES)
      }
      for (const query of ['', `construct=${mudlark.id}`, `construct=${rusty.id}`])
        assertNoFigures(await listAll('events', query, viewer))
      const imported = await expectSuccess(
        postImport(service, await expectSuccess(gm.get(`${path}/export`))),
      )
      const copy = createCampaignClient(service.url, imported)
      assertNoFigures(await copy.listAll('events', '', await copy.createMember('viewer')))

      await editConstruct(mudlark, { masked: false })
      const history = JSON.stringify((await listAll('events', '', viewer)).slice(0, -1))
      t.equal(
        history.includes('Guard the duke'),
        isMaskedLater,
        'only its time under the mask stays secret',
      )
    },
  )
}

t.test("others learn the outcome and damage of a masked construct's attack", async (t) => {
  const { viewer, saveConstruct, applyAction, actOnGroup, listAll } =
    await createFightCampaign(service)
  const masky = await saveConstruct({ ...MACE_GOLEM, name: 'Masky', masked: true })
  const mudlark = await saveConstruct(CLAY_GOLEM)
  const attack = { type: 'attack', weapon: 'mace', target: { defence: 16 }, rolls: [40, 6] }
  await expectSuccess(applyAction(masky, attack))
  await expectSuccess(actOnGroup({ ids: [masky.id] }, attack))
  await expectSuccess(actOnGroup({ ids: [masky.id] }, buildAttack(mudlark, [40, 6])))
  await expectSuccess(actOnGroup({ ids: [masky.id] }, { type: 'damage', amount: 12 }))
  const [single, group, onSaved, damage] = (await listAll('events', '', viewer)).slice(-4)
  for (const { summary } of [single, group, onSaved])
    t.match(summary, /^Masky attacked: a hit for 11 damage/)
  const expected = { rulings: [], outcome: 'hit', damage: 11 }
  t.strictSame(group.constructs[0].result, expected)
  t.strictSame(onSaved.constructs[0].result, { ...expected, applied: true })
  t.equal(damage.constructs[0].result, undefined)
})

t.test('a masked construct that an undo restores has appeared', async (t) => {
  const { gm, viewer, saveConstruct, applyAction, getConstructPath, undoEvent, listAll } =
    await createFightCampaign(service)
  const getLastEvent = async () => (await listAll('events', '', viewer)).at(-1)
  async function undoLastEvent() {
    await expectSuccess(undoEvent((await listAll('events')).at(-1).seq))
    return (await getLastEvent()).summary
  }
  const masky = await saveConstruct({ name: 'Masky', masked: true })
  await expectSuccess(gm.delete(getConstructPath(masky)))
  t.equal(await undoLastEvent(), 'Masky appeared')
  await expectSuccess(applyAction(masky, { type: 'note', text: 'Masky was removed' }))
  t.equal(await undoLastEvent(), 'Masky changed')
})

t.test("no error reveals the outcome of a player's dice against a masked target", async (t) => {
  const { mira, saveConstruct, applyAction, actOnGroup, listAll } =
    await createFightCampaign(service)
  const mudlark = await saveConstruct({ ...CLAY_GOLEM, masked: true })
  const rusty = await saveConstruct({ ...MACE_GOLEM, owner: 'Mira' })
  for (const [strike, outcome] of [
    [76, 'hit'],
    [77, 'miss'],
  ]) {
    const attack = buildAttack(mudlark, [strike, 50])
    t.hasStrict(await expectSuccess(applyAction(rusty, attack, mira)), {
      event: { result: { outcome } },
      unusedRolls: [50],
    })
    t.hasStrict(await expectSuccess(actOnGroup({ ids: [rusty.id] }, attack, {}, mira)), {
      event: { constructs: [{ result: { outcome } }] },
      unusedRolls: [50],
    })
  }
  t.equal((await listAll('events')).length, 6)
  t.equal((await applyAction(rusty, buildAttack(mudlark, [101]), mira)).status, 422)
  t.equal((await applyAction(rusty, buildAttack(mudlark, [76, 50]))).status, 422)
})

t.test("a GM's rendering of an attack has nothing of a hidden or masked party", async (t) => {
  const { gm, saveConstruct, getConstructPath } = await createFightCampaign(service)
  async function renderAttack(attackerFlags, targetFlags) {
    const rusty = await saveConstruct({ ...MACE_GOLEM, ...attackerFlags })
    const mudlark = await saveConstruct({ ...CLAY_GOLEM, ...targetFlags })
    return expectSuccess(
      gm.post(`${getConstructPath(rusty)}/actions?format=markdown`, buildAttack(mudlark, [40, 6])),
    )
  }
  const [hidden, masked] = [{ hidden: true }, { masked: true }]
  t.match(await renderAttack({}, {}), /FT 21 to 12.*76%/s)
  for (const flags of [hidden, masked]) {
    const text = await renderAttack({}, flags)
    t.match(text, 'Rusty attacked with its mace: a hit for 11 damage')
    t.notMatch(text, /76|chance|defence|21 to 12/i)
    t.equal(text.includes('Mudlark'), flags === masked)
  }
  t.notMatch(await renderAttack(hidden, {}), /Rusty|mace|76|29/)
  t.notMatch(await renderAttack(masked, {}), /mace|76|29/)
  t.match(await renderAttack(hidden, hidden), 'Nothing visible changed')
})
