/** Sends the recorded requests again, and compares the responses with those of the release. */
import assert from 'node:assert'
import { assertMatchesContract } from '../../support/contract.ts'
import { fetchResponse, maskNewTimestamps } from './exchanges.ts'
import { readRecording } from './fixtures.ts'

export const recording = readRecording()

const STARTED_AT = new Date().toISOString()
const ADDED_FIELDS = [
  'changedFields',
  'createdBy',
  'tokenId',
  'masked',
  'archived',
  'undoableSeqs',
  'externalGmRole',
]
const MAX_REPORTED_DIFFERENCES = 5

/** An error's texts may be reworded, but must name the same events. */
function selectProblemFields({ code, detail }) {
  return { code, seqs: code === 'later-events' ? detail.match(/\d+(?= \()/g) : undefined }
}

export function omitChangedFields(value) {
  return JSON.parse(
    JSON.stringify(value, (key, item) => (ADDED_FIELDS.includes(key) ? undefined : item)),
  )
}

/** A new sheet has the class of its unarmed attack and `weaponRules`, and a roll has `summary`. */
function omitAddedRuleFields(body) {
  return JSON.parse(
    JSON.stringify(body, function (key, value) {
      const isAdded =
        (key === 'class' && this.weapon === 'unarmed') ||
        (key === 'weaponRules' && 'allowsCasting' in this) ||
        (key === 'summary' && this === body && 'dice' in this)
      return isAdded ? undefined : value
    }),
  )
}

/** Removes the fields that a construct, and an event's entry for one, have gained. */
function omitAddedRecordFields(body) {
  return JSON.parse(
    JSON.stringify(body, function (key, value) {
      const isAdded =
        ('hidden' in this && ['externalId', 'imageUrl', 'location', 'metadata'].includes(key)) ||
        ('changedFields' in this && ['kind', 'owner', 'tags'].includes(key))
      return isAdded ? undefined : value
    }),
  )
}

/** Removes the documented differences between the two releases. */
function normalizeResponse({ status, etag, replayed, body }) {
  return {
    status,
    version: etag?.match(/\d+/)[0],
    replayed,
    body:
      status >= 400
        ? selectProblemFields(body)
        : omitAddedRuleFields(omitChangedFields(omitAddedRecordFields(body))),
  }
}

async function replayExchange(baseUrl, { campaign, request, response: expected }, campaigns) {
  const { path, tokens } = campaigns[campaign]
  const url = request.url.replace(recording.campaigns[campaign].path, path)
  const sendRequest = (headers) =>
    fetchResponse(baseUrl, { ...request, url, headers, token: tokens[request.caller] })
  let response = await sendRequest(request.headers)
  // The release's ETag of a construct costs a cache one full response.
  if (expected.status === 304)
    response = await sendRequest({ 'if-none-match': response.headers.etag })
  assertMatchesContract(request.method ?? 'GET', url, response)
  const actual = {
    ...maskNewTimestamps(response, STARTED_AT),
    // A response that had no ETag may have one now.
    etag: expected.etag && response.headers.etag,
    replayed: response.headers['idempotent-replayed'],
  }
  assert.deepEqual(normalizeResponse(actual), normalizeResponse(expected))
}

/** `campaigns` has the `path` and `tokens` of each campaign, if they differ from the recorded ones. */
export async function replayExchanges(t, baseUrl, exchanges, campaigns = recording.campaigns) {
  const differences = []
  // An ETag of the release is no longer current, so its 304 is now a 200.
  for (const exchange of exchanges.filter(({ response }) => response.status !== 304)) {
    const { caller, method = 'GET', url } = exchange.request
    await replayExchange(baseUrl, exchange, campaigns).catch((error) =>
      differences.push(`${method} ${url} as ${caller}: ${error.message.slice(0, 2000)}`),
    )
  }
  t.ok(exchanges.length, 'the recording has exchanges')
  t.strictSame(
    differences.slice(0, MAX_REPORTED_DIFFERENCES),
    [],
    `${exchanges.length - differences.length} of ${exchanges.length} responses equal the release's`,
  )
}

/** Replays the requests that change nothing. */
export function replayReads(t, baseUrl) {
  const { campaigns, contents, retries } = recording.stages
  return replayExchanges(t, baseUrl, [...campaigns, ...contents, ...retries])
}

export function getReleaseExport(label) {
  return recording.stages.exports.find(({ campaign }) => campaign === label).response.body
}
