/** An exchange is a request and its response, in a form that any release can be sent again. */
import assert from 'node:assert'

const TIMESTAMP = /\d{4}-\d\d-\d\dT[\d:.]{12}Z/g

/** Unlike the other tests' client, this does not validate against the current OpenAPI document. */
export async function sendRequest(baseUrl, { token, method = 'GET', url, body, headers }) {
  const response = await fetch(baseUrl + url, {
    method,
    body: typeof body === 'string' ? body : JSON.stringify(body),
    headers: {
      authorization: `Bearer ${token}`,
      ...(body && { 'content-type': 'application/json' }),
      ...headers,
    },
  })
  const text = await response.text()
  const isJson = text && /[/+]json/.test(response.headers.get('content-type'))
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    body: isJson ? JSON.parse(text) : text,
  }
}

/** As `sendRequest`. If `request.followsCursor` is set, the body has the items of every page. */
export async function fetchResponse(baseUrl, request) {
  const response = await sendRequest(baseUrl, request)
  while (request.followsCursor && response.body.nextCursor) {
    const url = `${request.url}&cursor=${response.body.nextCursor}`
    const { status, body } = await sendRequest(baseUrl, { ...request, url })
    assert.equal(status, 200, url)
    response.body = { ...body, items: [...response.body.items, ...body.items] }
  }
  return response
}

/** Replaces the timestamps from `startedAt` until now, which differ between two runs. */
export function maskNewTimestamps(value, startedAt) {
  const now = new Date().toISOString()
  const maskTimestamp = (text) => (text >= startedAt && text <= now ? 'new timestamp' : text)
  return JSON.parse(JSON.stringify(value).replace(TIMESTAMP, maskTimestamp))
}
