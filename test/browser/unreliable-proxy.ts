import { once } from 'node:events'
import { createServer, request as sendRequest } from 'node:http'
import { pipeline } from 'node:stream'

/**
 * Forwards every request to `upstreamUrl`. A test sets `shouldDrop` or `shouldStall` to a predicate
 * of a request, whose response is then cut off or withheld after the service has handled it.
 */
export async function startUnreliableProxy(t, upstreamUrl) {
  const streams = new Map()
  const proxy = {
    url: '',
    shouldDrop: (_request) => false,
    shouldStall: (_request) => false,
    countStreams: () => streams.size,
    /** Withholds the data of the open streams and of later ones, without closing them. */
    stallStreams() {
      for (const upstreamResponse of streams.values()) upstreamResponse.unpipe()
      proxy.shouldStall = ({ url }) => url.includes('/stream')
    },
    recover() {
      proxy.shouldDrop = proxy.shouldStall = () => false
    },
  }

  const server = createServer((request, response) => {
    const { method, headers, url } = request
    const upstreamRequest = sendRequest(upstreamUrl + url, { method, headers })
    response.on('close', () => {
      streams.delete(response)
      upstreamRequest.destroy()
    })
    upstreamRequest.on('response', (upstreamResponse) => {
      upstreamResponse.on('error', () => response.destroy())
      if (proxy.shouldStall(request) || response.destroyed) return
      // A browser repeats a request by itself if the connection closes before any byte arrives.
      response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers).flushHeaders()
      if (proxy.shouldDrop(request)) response.socket.end()
      else upstreamResponse.pipe(response)
      if (url.includes('/stream')) streams.set(response, upstreamResponse)
    })
    pipeline(request, upstreamRequest, () => {})
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  proxy.url = `http://127.0.0.1:${server.address().port}`
  return proxy
}
