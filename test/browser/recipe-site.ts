import { once } from 'node:events'
import { createServer } from 'node:http'
import { readCodeBlocks } from '../support/docs.ts'

/** Serves the party list of docs/recipes.md from its own origin, and returns its URL. */
export async function startRecipeSite(t, { serviceUrl, campaignId, token }) {
  const [{ code }] = readCodeBlocks('docs/recipes.md', serviceUrl)
  const html = code.replace('CAMPAIGN_ID', campaignId).replace('PUBLIC_TOKEN', token)
  const site = createServer((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).end(html)
  })
  await once(site.listen(0, '127.0.0.1'), 'listening')
  t.teardown(() => site.close().closeAllConnections())
  return `http://127.0.0.1:${site.address().port}/`
}
