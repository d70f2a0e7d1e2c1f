/** Generates concurrent load with `wrk`. */
import { execFile } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createTemporaryDirectory } from '../support/databases.ts'
import { reportFailure } from './report.ts'

/** In a body, `requests.lua` replaces this with 12 digits that no other request has. */
export const UNIQUE_PLACEHOLDER = '{uniqueness}'

const requestDirectory = createTemporaryDirectory()
let runCount = 0

/**
 * Sends `requests` to `url` in seeded random order. A valid response succeeds and contains
 * `expected`. `distinctCount` is the number of items of `requests` that were sent.
 */
export async function runLoad({ url, requests, expected, connections = 32 }, seconds) {
  const runNumber = ++runCount
  const file = join(requestDirectory, String(runNumber))
  const lines = requests.map(({ method = 'POST', path, token = '', body }) =>
    [body ? method : 'GET', path, token, body ? JSON.stringify(body) : ''].join('\t'),
  )
  writeFileSync(file, lines.join('\n'))
  const options = `-t1 -c${connections} -d${seconds}s --timeout 30s -s test/bench/requests.lua`
  const { stdout, stderr } = await promisify(execFile)(
    'wrk',
    [...options.split(' '), url, '--', file, expected, String(runNumber), UNIQUE_PLACEHOLDER],
    { timeout: (seconds + 60) * 1000 },
  )
  rmSync(file)
  const { validCount, responseCount, socketErrorCount, distinctCount, microseconds, p99 } =
    JSON.parse(stdout.trim().split('\n').at(-1))
  if (validCount === 0 || validCount < responseCount || socketErrorCount > 0) {
    reportFailure(
      `${url}${requests[0].path}: ${validCount} of ${responseCount} responses were valid, with ${socketErrorCount} socket errors. ${stderr}`,
    )
  }
  const requestsPerSecond = (validCount * 1e6) / microseconds
  return { validCount, distinctCount, requestsPerSecond, p99Ms: p99 / 1000 }
}

export async function measureRate(load, seconds) {
  return (await runLoad(load, seconds)).requestsPerSecond
}
