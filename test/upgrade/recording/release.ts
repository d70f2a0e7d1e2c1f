import assert from 'node:assert'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { ADMIN_TOKEN } from '../../support/api.ts'
import { sendRequest } from '../support/exchanges.ts'

/** Starts the release that is built in the directory `checkout`. Disposal stops it cleanly. */
export async function startRelease(checkout, settings) {
  const child = spawn(process.execPath, ['dist/main.js'], {
    cwd: checkout,
    env: { PORT: '0', RATE_LIMIT_PER_MINUTE: '0', ADMIN_TOKEN, ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'close')
  const { promise: ready, resolve, reject } = Promise.withResolvers()
  exited.then(() => reject(new Error(`The release in ${checkout} exited during start-up.`)))
  createInterface(child.stdout).on('line', (line) => {
    if (line.includes('is ready')) resolve(JSON.parse(line).url)
  })
  const baseUrl = await ready
  return {
    baseUrl,
    /** Returns the response body. Throws unless the status is below 300. */
    async send(token, method, url, body?, headers?) {
      const response = await sendRequest(baseUrl, { token, method, url, body, headers })
      assert(response.status < 300, `${method} ${url} returned ${JSON.stringify(response)}`)
      return response.body
    },
    async [Symbol.asyncDispose]() {
      child.kill('SIGTERM')
      await exited
    },
  }
}
