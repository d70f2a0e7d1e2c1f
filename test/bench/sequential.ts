/** Times one request at a time. Unlike `wrk`, this allows short rounds and slow responses. */
import { request as createRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { createSeededDie } from '../../src/rules/dice.ts'
import { UNIQUE_PLACEHOLDER } from './load.ts'
import { compareSubjects } from './measure.ts'
import { getRoundSeconds } from './options.ts'
import { reportFailure } from './report.ts'

const rollDie = createSeededDie('sequential')
let requestCount = 0

/** Sends one request on a kept-alive connection, and returns whether its response is valid. */
export async function sendRequest({ url, expected, status = 200 }, { path, token, body }) {
  const response = await new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const request = createRequest(url + path, { method: body ? 'POST' : 'GET', headers }, resolve)
    request.on('error', reject)
    request.setTimeout(60_000, () => request.destroy(new Error(`${path} timed out.`)))
    request.end(body && JSON.stringify(body).replace(UNIQUE_PLACEHOLDER, ++requestCount))
  })
  const responseText = await text(response)
  if (response.statusCode === status && responseText.includes(expected)) return true
  reportFailure(
    `${path}: expected ${status} with ${expected}, but received ${response.statusCode} ${responseText.slice(0, 300)}`,
  )
  return false
}

async function measureMeanLatency(load, seconds) {
  const start = performance.now()
  let responseCount = 0
  while (performance.now() - start < seconds * 1000) {
    if (!(await sendRequest(load, load.requests[rollDie(load.requests.length) - 1]))) return NaN
    responseCount++
  }
  return (performance.now() - start) / responseCount
}

/** Returns the median over the rounds of each load's mean latency in milliseconds. */
export function compareLatencies(loads) {
  return compareSubjects(loads, measureMeanLatency, getRoundSeconds(0.2))
}
