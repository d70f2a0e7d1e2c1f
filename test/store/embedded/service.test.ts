import { readFileSync } from 'node:fs'
import t from 'tap'
import { expectSuccess, IRON_GOLEM } from '../../support/api.ts'
import { createEmbeddedDatabase, NEEDS_EMBEDDED } from '../../support/databases.ts'
import { startProcess } from '../../support/process.ts'
import { waitUntil } from '../../support/streams.ts'
import { mountSmallDisk } from './support.ts'

const NEEDS_PROC = { skip: NEEDS_EMBEDDED.skip || (process.platform !== 'linux' && 'needs /proc') }

function readMemoryMb(pid, field) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8')
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024)
}

t.test('a first start with 300 constructs stays within its memory', NEEDS_PROC, async (t) => {
  const { createCampaign, pid } = await startProcess(t, await createEmbeddedDatabase())
  const { saveConstruct } = await createCampaign()
  for (let index = 0; index < 300; index++) await saveConstruct()
  const [residentMb, peakMb] = [readMemoryMb(pid, 'VmRSS'), readMemoryMb(pid, 'VmHWM')]
  t.ok(residentMb <= 380, `${residentMb} MB resident`)
  t.ok(peakMb <= 480, `${peakMb} MB at the peak`)
})

t.test('a full disk gives writes a 503, and loses nothing', NEEDS_EMBEDDED, async (t) => {
  const disk = await mountSmallDisk(t, 140)
  if (!disk) return
  const service = await startProcess(t, { DATA_DIR: disk.dataDir })
  const { gm, path, listAll, saveConstruct } = await service.createCampaign()
  disk.fill()
  let savedCount = 0
  const rejection = await waitUntil(async () => {
    const response = await gm.post(`${path}/constructs`, IRON_GOLEM)
    if (response.status === 201) savedCount++
    return response.status !== 201 && response
  })
  t.match(rejection, { status: 503, text: /disk/i })
  t.equal((await listAll('constructs')).length, savedCount)

  disk.free()
  await saveConstruct()
  await service.kill()
  const { operator } = await startProcess(t, { DATA_DIR: disk.dataDir })
  const { items } = await expectSuccess(operator.get(`${path}/constructs`))
  t.equal(items.length, savedCount + 1)
})
