import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'

/** A fault gets the response to the client, and a function that sends the request to the service. */
export const FAULTS = {
  async dropResponse(response, sendUpstream) {
    await buffer(await sendUpstream())
    response.destroy()
  },
  async truncateBody(response, sendUpstream) {
    const upstream = await sendUpstream()
    const body = await buffer(upstream)
    response.writeHead(upstream.statusCode, upstream.headers)
    response.write(body.subarray(0, body.length / 2), () => response.destroy())
  },
  async withholdResponse(_response, sendUpstream) {
    await buffer(await sendUpstream())
  },
  respondWith:
    (status, headers = {}) =>
    (response) =>
      response.writeHead(status, headers).end('<h1>Proxy error</h1>'),
}

async function relayResponse(response, sendUpstream) {
  const upstream = await sendUpstream()
  if (response.destroyed) upstream.destroy()
  else pipeline(upstream, response.writeHead(upstream.statusCode, upstream.headers), () => {})
}

/** Applies one of `faults` to each request in turn, and relays the requests that follow them. */
export async function startFaultyProxy(t, upstreamUrl, faults = []) {
  const requests = []
  const proxy = createServer(async (request, response) => {
    const { method, headers, url } = request
    const handleRequest = faults[requests.length] ?? relayResponse
    requests.push({ url, headers, response, receivedAt: Date.now() })
    await handleRequest(response, async () => {
      const upstreamRequest = request.pipe(forward(upstreamUrl + url, { method, headers }))
      const [upstream] = await once(upstreamRequest, 'response')
      return upstream
    })
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => proxy.close().closeAllConnections())
  return { url: `http://127.0.0.1:${proxy.address().port}`, requests }
}
