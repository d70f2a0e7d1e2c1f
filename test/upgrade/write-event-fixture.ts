/**
 * Writes an export that has every event type of the last release that stored format 1 (commit
 * 4192c3b), from a built checkout of it:
 *
 *     node test/upgrade/write-event-fixture.ts <checkout>
 */
import { writeFileSync } from 'node:fs'
import { zstdCompressSync } from 'node:zlib'
import { getKind, ROLLS } from '../../src/rules/catalog.ts'
import { ADMIN_TOKEN } from '../support/api.ts'
import { createTemporaryDirectory } from '../support/databases.ts'
import { startRelease } from './recording/release.ts'
import { EVENT_FIXTURE } from './support/fixtures.ts'

const CLAY_DESIGN = {
  type: 'clay',
  height: 6,
  rank: 8,
  creator: 'Mira',
  attunements: [{ name: 'Mending', kind: 'spell' }],
}
const POSSESSION = { type: 'possess', adept: { WP: 10 } }

/** Each kind's actions, in an order that produces every optional field of their results. */
const ACTIONS_BY_KIND = {
  'binder-golem': [
    { type: 'activate', adept: { name: 'Tam' }, rolls: [100] },
    { type: 'activate' },
    { type: 'instruct', instruction: 'Guard the door' },
    { type: 'moisten' },
    POSSESSION,
    { type: 'cast', spell: 'Mending', fatigueCost: 1 },
    { type: 'expose', hazard: 'fire', seconds: 60 },
    { type: 'release' },
    { type: 'deactivate' },
    { type: 'upgrade', rank: 9, rolls: [100] },
    { type: 'upgrade', rank: 9, rolls: [30] },
    { type: 'activate' },
    POSSESSION,
    { type: 'damage', amount: 500, track: 'endurance', rolls: [100] },
    { type: 'repair' },
    { type: 'set', status: 'inactive' },
    { type: 'recompute' },
  ],
  'flesh-golem': [{ type: 'damage', amount: 9 }, { type: 'heal' }],
  'animated-object': [
    { type: 'fuel', components: 2 },
    { type: 'command', command: 'dance' },
    { type: 'command', command: 'deactivate' },
    { type: 'activate' },
    { type: 'deactivate' },
    { type: 'destroy' },
  ],
  'custom-construct': [
    { type: 'damage', amount: 15 },
    { type: 'repair', hitPoints: 1 },
  ],
}

await using release = await startRelease(process.argv[2], { DATA_DIR: createTemporaryDirectory() })
const { id, token } = await release.send(ADMIN_TOKEN, 'POST', '/v1/campaigns', { name: 'Seagate' })
const send = (method, url, body?) => release.send(token, method, `/v1/campaigns/${id}${url}`, body)

for (const [kind, actions] of Object.entries(ACTIONS_BY_KIND)) {
  const design = kind === 'binder-golem' ? CLAY_DESIGN : getKind({ kind }).example
  const construct = await send('POST', '/constructs', { kind, name: kind, design })
  const url = `/constructs/${construct.id}`
  for (const action of actions) await send('POST', `${url}/actions`, action)
  await send('PATCH', url, { notes: 'Creaks.' })
  await send('DELETE', url)
}
for (const { path, example } of ROLLS) {
  for (const rolls of path === 'animations/failures' ? [[3], [5]] : [[20], [100]]) {
    await release.send(token, 'POST', `/v1/${path}`, { ...example, rolls })
    await send('POST', '/clock', { by: '1 day' })
  }
}
const { seq } = await send('POST', '/clock', { by: '1 hour' })
await send('POST', `/events/${seq}/undo`)
await send('PATCH', '', { playersGiveDice: true })
await send('PUT', '/house-rules/kismet', { materials: { iron: { hardness: 11 } } })
writeFileSync(EVENT_FIXTURE, zstdCompressSync(await send('GET', '/export')))
