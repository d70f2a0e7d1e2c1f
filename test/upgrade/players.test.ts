import t from 'tap'
import { createApiClient, expectSuccess } from '../support/api.ts'
import { startService } from '../support/service.ts'
import { importCampaign, openRecordedCampaign } from './support/clients.ts'
import { restoreDatabase } from './support/fixtures.ts'
import { getReleaseExport, recording } from './support/replay.ts'

/** In format 1, "Zoë" and "zoe" are two people. */
const RENAME_TAM = `
  UPDATE tokens SET name = 'zoe' WHERE name = 'Tam';
  UPDATE events SET "secretTo" = 'zoe', by = 'zoe' WHERE "secretTo" = 'Tam';
  UPDATE events SET "secretTo" = 'Countess', by = 'Countess' WHERE secret AND "secretTo" IS NULL AND type LIKE 'roll.%';
  UPDATE constructs SET design = (design::jsonb || '{"creator": "Rook"}')::json WHERE name = 'Oak';`

const service = await startService(t, await restoreDatabase(RENAME_TAM))
const { tokens, constructIds } = recording.campaigns.main
const campaign = openRecordedCampaign(service, 'main')
const [player, otherPlayer] = [tokens.player, tokens.otherPlayer].map((token) =>
  createApiClient(service.url, token),
)

t.test('two spellings that were two people stay two players', async (t) => {
  const { gm, path, listAll, applyAction } = campaign
  t.same(
    (await listAll('players', '', player)).map(({ name }) => name),
    ['zoe', 'Zoë'],
  )
  const listSecretRollers = async (client) =>
    new Set(
      (await listAll('events', 'type=roll.*', client))
        .filter(({ secret }) => secret)
        .map(({ by }) => by),
    )
  t.same(await listSecretRollers(player), new Set(['Zoë']))
  t.same(await listSecretRollers(otherPlayer), new Set(['zoe']))
  t.same(await listSecretRollers(gm.actAsPlayer('zoe')), new Set(['zoe']))
  t.equal(
    (await applyAction({ id: constructIds.rolled }, { type: 'activate' }, otherPlayer)).status,
    403,
  )
  t.has((await gm.actAsPlayer('ZOE').get(path)).body, { status: 422, code: 'ambiguous-player' })
})

t.test(
  'the player who rolled a golem is its creator, in the database and in an import',
  async (t) => {
    const copy = await importCampaign(service, getReleaseExport('main'))
    for (const [{ applyAction }, client] of [
      [campaign, player],
      [copy, await copy.createMember('player', 'Zoë')],
    ]) {
      const { event } = await expectSuccess(
        applyAction({ id: constructIds.rolled }, { type: 'activate' }, client),
      )
      t.has(event.result, { succeeded: true, chance: null })
    }
  },
)

t.test('a name that has made only secret rolls is hidden', async (t) => {
  const players = await campaign.listAll('players')
  t.has(
    players.find(({ name }) => name === 'Countess'),
    { hidden: true },
  )
})
