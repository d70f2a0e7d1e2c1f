import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** Starts a loopback webhook endpoint. `getStatus` receives the path of each request. */
export async function startEndpoint(getStatus = (_path) => 204) {
  const deliveries = []
  const server = createServer(async (request, response) => {
    deliveries.push({ path: request.url, headers: request.headers, body: await text(request) })
    response.writeHead(getStatus(request.url)).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    deliveries,
    close: () => server.close().closeAllConnections(),
  }
}
