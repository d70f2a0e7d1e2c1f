/**
 * Writes an export that the release (commit 4192c3b) produces but cannot import:
 *
 *     node test/upgrade/write-outside-schema-fixture.ts <checkout>
 */
import { writeFileSync } from 'node:fs'
import { ADMIN_TOKEN } from '../support/api.ts'
import { createTemporaryDirectory } from '../support/databases.ts'
import { startRelease } from './recording/release.ts'

await using release = await startRelease(process.argv[2], { DATA_DIR: createTemporaryDirectory() })
const { id, token } = await release.send(ADMIN_TOKEN, 'POST', '/v1/campaigns', { name: 'Seagate' })
const path = `/v1/campaigns/${id}`
const name = '\u{2F800}'.repeat(100) + '\u0958'.repeat(100)

const { construct } = await release.send(token, 'POST', '/v1/rituals/binder-golem/attempts', {
  design: { type: 'iron', height: 6, rank: 10 },
  adept: { name },
  rolls: [30],
  saveAs: { name: 'Rusty', owner: name },
})
await release.send(token, 'POST', `${path}/constructs/${construct.id}/actions`, {
  type: 'activate',
})
const donor = {
  name: 'Ogre',
  stats: { EN: 20, FT: 20 },
  parts: ['brain', 'muscles', 'İ'.repeat(101)],
  naturalWeapons: [{ name: '__proto__', part: 'brain' }],
  weaponRanks: { proto: 4 },
}
await release.send(token, 'POST', `${path}/constructs`, {
  kind: 'flesh-golem',
  name: 'Seams',
  design: { rank: 5, donors: [donor] },
})

const response = await fetch(`${release.baseUrl}${path}/export`, {
  headers: { authorization: `Bearer ${token}` },
})
writeFileSync('test/fixtures/format-1/outside-schema.jsonl', await response.text())
