import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { pipeline } from 'node:stream'

/**
 * Serves `upstreamUrl` under `prefix`, and returns the public URL. It removes the prefix, and neither
 * redirects nor rewrites a response. Any other path is a 404.
 */
export async function startPrefixProxy(t, upstreamUrl, prefix) {
  const proxy = createServer((request, response) => {
    const { method, headers, url } = request
    if (!url.startsWith(prefix)) {
      response.writeHead(404).end()
      return
    }
    const upstreamRequest = forward(upstreamUrl + url.slice(prefix.length), { method, headers })
    upstreamRequest.on('response', (upstreamResponse) => {
      // `pipeline` throws if the browser has already disconnected.
      if (response.destroyed) {
        upstreamResponse.destroy()
        return
      }
      response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers)
      pipeline(upstreamResponse, response, () => {})
    })
    pipeline(request, upstreamRequest, () => {})
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => proxy.close().closeAllConnections())
  return `http://127.0.0.1:${proxy.address().port}${prefix}`
}
