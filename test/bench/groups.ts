/** Compares one group action with as many single actions in sequence. */
import { expectSuccess, IRON_GOLEM } from '../support/api.ts'
import { compareSubjects, createArray, measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { printRow, startTable } from './report.ts'
import { DATABASES, startGolemworks } from './servers.ts'

const ACTIONS = {
  Damage: { type: 'damage', amount: '1d4' },
  Attack: { type: 'attack', target: { defence: 10 } },
}

async function createGroup(service, size) {
  const { gm, path, token } = await service.createCampaign()
  const draft = { ...IRON_GOLEM, tags: ['gate'], state: { status: 'active' } }
  const ids = []
  while (ids.length < size) {
    const body = { items: createArray(50, () => draft) }
    const { items } = await expectSuccess(gm.post(`${path}/constructs/batch`, body))
    ids.push(...items.map(({ id }) => id))
  }
  // Uses fetch, because the test client would add the time of OpenAPI response validation.
  async function sendRequest(suffix, body) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const init = { method: 'POST', headers, body: JSON.stringify(body) }
    const response = await fetch(service.url + path + suffix, init)
    const text = await response.text()
    if (!response.ok) throw new Error(text)
  }
  return { ids, sendRequest }
}

export async function benchmarkGroups() {
  startTable('Action', 'In sequence, ms', 'As a group, ms', 'Ratio')
  for (const [databaseName, createDatabase] of Object.entries(DATABASES)) {
    const service = await startGolemworks(await createDatabase())
    for (const size of [50, 500]) {
      const { ids, sendRequest } = await createGroup(service, size)
      for (const [name, action] of selectRows(ACTIONS)) {
        async function sendSingly() {
          for (const id of ids) await sendRequest(`/constructs/${id}/actions`, action)
        }
        const sendGroup = () => sendRequest('/actions', { targets: { tag: 'gate' }, action })
        const measureTask = (task) => measureDuration(task, 3)
        const [singleMs, groupMs] = await compareSubjects([sendSingly, sendGroup], measureTask, 1)
        const ratio = `${(singleMs / groupMs).toFixed(1)}×`
        printRow(`${name} for ${size}, ${databaseName}`, singleMs, groupMs, ratio)
      }
    }
    await service.stop()
  }
}
