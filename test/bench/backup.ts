/** Measures backup and restore, with ten events for each construct. */
import assert from 'node:assert'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, statSync } from 'node:fs'
import { ADMIN_TOKEN, createCampaignClient, expectSuccess } from '../support/api.ts'
import { downloadBackup } from '../support/backups.ts'
import { buildLargeExport, postImport } from '../support/sample-campaign.ts'
import { waitUntil } from '../support/streams.ts'
import { computeMedian, measureDuration } from './measure.ts'
import { selectRows } from './options.ts'
import { monitorMemory } from './process-memory.ts'
import { printRow, startTable } from './report.ts'
import { sendRequest } from './sequential.ts'
import { DATABASES, startGolemworks } from './servers.ts'
import { STATE_CHANGE } from './workloads.ts'

async function importCampaign(settings, constructCount) {
  const service = await startGolemworks(settings)
  const file = await buildLargeExport(service, constructCount, 10 * constructCount)
  const campaign = await expectSuccess(postImport(service, file))
  await service.stop()
  return campaign
}

/** Applies one action after another until `task` settles, and returns each latency in milliseconds. */
async function measureWritesDuring(service, campaign, task) {
  const { gm, path, token } = createCampaignClient(service.url, campaign)
  const { items } = await expectSuccess(gm.get(`${path}/constructs?view=summary`))
  const latencies = []
  const controller = new AbortController()
  const completion = task().finally(() => controller.abort())
  while (!controller.signal.aborted) {
    const request = {
      path: `${path}/constructs/${items[latencies.length % items.length].id}/actions`,
      token,
      body: { type: 'set', ...STATE_CHANGE },
    }
    const load = { url: service.url, expected: '"state"' }
    latencies.push(await measureDuration(() => sendRequest(load, request), 1))
  }
  await completion
  return latencies
}

async function measureBackup(settings, campaign) {
  let monitor
  // A new process, so that the peak is not the import's.
  const service = await startGolemworks(settings, {
    onSpawn: (pid) => (monitor = monitorMemory(pid)),
  })
  if (settings.DATA_DIR)
    await waitUntil(() => globSync(`${settings.DATA_DIR}/backups/daily-*`).length)
  const latencies = await measureWritesDuring(service, campaign, () => downloadBackup(service))
  const start = performance.now()
  const path = await downloadBackup(service)
  const backupMs = performance.now() - start
  const { residentMb, peakMb } = monitor.readMemory()
  monitor.stop()
  await service.stop()
  return {
    path,
    figures: {
      'File, MB': statSync(path).size / 2 ** 20,
      'Backup, s': backupMs / 1000,
      'Backup, resident memory afterwards, MB': residentMb,
      'Backup, peak memory, MB': peakMb,
      'Writes served during a backup': latencies.length,
      'Their median latency, ms': computeMedian(latencies),
      'Their maximum latency, ms': Math.max(...latencies),
    },
  }
}

async function measureRestore(settings, path, campaign) {
  const start = performance.now()
  const child = spawn(process.execPath, ['dist/main.js', 'restore', path], {
    env: { ADMIN_TOKEN, ...settings },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  const monitor = monitorMemory(child.pid)
  assert.deepEqual(await once(child, 'exit'), [0, null])
  const seconds = (performance.now() - start) / 1000
  monitor.stop()

  const service = await startGolemworks(settings)
  const { gm, path: campaignPath } = createCampaignClient(service.url, campaign)
  assert((await expectSuccess(gm.get(campaignPath))).lastSeq > campaign.lastSeq)
  await service.stop()
  return { 'Restore, s': seconds, 'Restore, peak memory, MB': monitor.readMemory().peakMb }
}

export async function benchmarkBackup() {
  const columns = new Map()
  for (const [name, createDatabase] of selectRows(DATABASES)) {
    for (const constructCount of [1000, 10_000]) {
      const settings = await createDatabase()
      const campaign = await importCampaign(settings, constructCount)
      const { path, figures } = await measureBackup(settings, campaign)
      const restoreFigures = await measureRestore(await createDatabase(), path, campaign)
      columns.set(`${name}, ${constructCount.toLocaleString('en')}`, {
        ...figures,
        ...restoreFigures,
      })
    }
  }
  startTable('Constructs', ...columns.keys())
  const figures = [...columns.values()]
  for (const label of Object.keys(figures[0] ?? {}))
    printRow(label, ...figures.map((column) => column[label]))
}
