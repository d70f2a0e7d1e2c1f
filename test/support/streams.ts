import { setTimeout as sleep } from 'node:timers/promises'

/** Polls `predicate`, and resolves with its first truthy value. */
export async function waitUntil(predicate, timeoutMs = 90_000) {
  const deadline = Date.now() + timeoutMs
  while (Date.now() < deadline) {
    const value = await predicate()
    if (value) return value
    await sleep(25)
  }
  throw new Error(`${predicate} was still falsy after ${timeoutMs} ms`)
}

/** Opens a server-sent event stream, and buffers the text that it receives. */
export async function openEventStream(url, headers = {}) {
  const abortController = new AbortController()
  const response = await fetch(url, { headers, signal: abortController.signal })
  let text = ''
  const ended = (async () => {
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) text += chunk
  })().catch(() => {})
  const getEvents = () =>
    [...text.matchAll(/^data: (.*)\n\n/gm)].map(([, data]) => JSON.parse(data))
  return {
    response,
    ended,
    getEvents,
    getText: () => text,
    waitForSeq: (seq) => waitUntil(() => getEvents().at(-1)?.seq >= seq && getEvents()),
    close: () => abortController.abort(),
  }
}
