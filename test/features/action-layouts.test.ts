/** A kind's `layout.actions` offers an action exactly when the construct's state allows it. */
import t from 'tap'
import { listActions } from '../../src/rules/actions.ts'
import { getKind } from '../../src/rules/catalog.ts'
import { isActionAvailable } from '../../src/client/index.ts'
import { expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'

const service = await startService(t)
const campaign = await service.createCampaign()
const { kinds } = await expectSuccess(service.anonymous.get('/v1/rules'))

const CLAY = { type: 'clay', height: 6, rank: 5 }
const OBJECT = { size: 'large', rank: 3, essence: 'arcane', commands: ['follow'] }
const ACTIVATE = { type: 'activate' }
const BLESS = { type: 'effect', name: 'Blessing' }
const createOverride = (fields) => ({ type: 'set', ...fields })

/** By kind and label: a design (or undefined for the example), and the actions that prepare it. */
const CASES = {
  'binder-golem': {
    inactive: [undefined],
    'active and equipped': [undefined, ACTIVATE, BLESS, { type: 'equip', shield: 'buckler' }],
    'without EN': [CLAY, createOverride({ EN: 0 })],
    'dead and damaged': [CLAY, createOverride({ status: 'dead', EN: 1 })],
    'dead and repaired': [CLAY, createOverride({ status: 'dead' })],
    'dried out': [CLAY, createOverride({ status: 'dried-out' })],
    possessed: [
      { ...CLAY, attunements: [{ kind: 'spell', name: 'Mending' }] },
      ACTIVATE,
      { type: 'possess' },
    ],
    instant: [{ ...CLAY, instant: { spellRank: 5 } }],
    stored: [{ ...CLAY, instant: { spellRank: 5, storage: 'invested' } }],
    archived: [undefined, { type: 'archive' }],
  },
  'flesh-golem': {
    active: [undefined, BLESS],
    unconscious: [undefined, createOverride({ EN: 1 })],
    dead: [undefined, createOverride({ status: 'dead' })],
  },
  'animated-object': {
    active: [OBJECT],
    damaged: [{ ...OBJECT, hitPoints: 20 }, { type: 'damage', amount: 5 }, { type: 'deactivate' }],
    'run down': [OBJECT, createOverride({ status: 'inactive', activeRemaining: 0 })],
    wild: [OBJECT, createOverride({ wild: true })],
    'wild and inactive': [OBJECT, createOverride({ wild: true, status: 'inactive' })],
    destroyed: [OBJECT, { type: 'destroy' }],
  },
  'custom-construct': {
    new: [undefined],
    damaged: [undefined, { type: 'damage', amount: 15 }, BLESS],
    destroyed: [undefined, createOverride({ hitPoints: 0 })],
  },
}

/** Returns inputs in place of the examples that a valid state could still reject. */
function buildInputs({ sheet }) {
  const weapon = sheet.combat?.attacks[1]?.weapon
  return { upgrade: { rank: 20 }, set: {}, unequip: weapon ? { weapon } : { shield: true } }
}

async function listAcceptedTypes(construct) {
  const acceptedTypes = []
  for (const { type, example } of listActions(getKind(construct))) {
    const input = buildInputs(construct)[type] ?? example
    const { status, body } = await campaign.applyAction(construct, { ...input, type })
    if (status === 409) continue
    await expectSuccess({ status, body, text: `${type}: ${body.detail}` })
    acceptedTypes.push(type)
    await expectSuccess(campaign.undoEvent(body.event.seq))
  }
  return acceptedTypes
}

for (const { id: kind, layout } of kinds) {
  t.test(kind, async (t) => {
    for (const [label, [design, ...actions]] of Object.entries(CASES[kind] ?? { new: [] })) {
      const saved = await campaign.saveConstruct({
        kind,
        design: design ?? getKind({ kind }).example,
      })
      for (const action of actions) await expectSuccess(campaign.applyAction(saved, action))
      const construct = await campaign.getConstruct(saved)
      const availableActions = layout.actions.filter((action) =>
        isActionAvailable(action, construct),
      )
      t.same(
        availableActions.map(({ type }) => type),
        await listAcceptedTypes(construct),
        label,
      )
    }
  })
}

t.test('a layout lists the fields of an action, and who may send it', async (t) => {
  const findAction = (kind, type) =>
    kinds.find(({ id }) => id === kind).layout.actions.find((action) => action.type === type)
  t.same(
    findAction('custom-construct', 'attack').fields.filter((each) => each.startsWith('/target/')),
    ['/target/ac', '/target/immuneToCriticals', '/target/construct'],
  )
  t.match(findAction('binder-golem', 'instruct'), { isOpenToMaster: true, needsInput: true })
  t.match(findAction('binder-golem', 'recompute'), { isGmOnly: true, needsInput: false })
})
