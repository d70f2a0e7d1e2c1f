import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

export function formatRequestHead(method, path, headers) {
  const lines = Object.entries({ host: 'localhost', ...headers }).map((entry) => entry.join(': '))
  return `${method} ${path} HTTP/1.1\r\n${lines.join('\r\n')}\r\n\r\n`
}

/**
 * Sends exactly the given headers and body, and reads until the server closes the connection. The
 * first of `bodyParts` is written with the headers, and each other one after `delayMs`.
 */
export async function sendRawRequest(url, method, path, headers, bodyParts = [''], delayMs = 10) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {})
  let text = ''
  socket.on('data', (data) => (text += data))
  const closed = new Promise((resolve) => socket.once('close', resolve))
  const [firstPart = '', ...laterParts] = bodyParts
  socket.write(formatRequestHead(method, path, { connection: 'close', ...headers }) + firstPart)
  for (const part of laterParts) {
    await sleep(delayMs)
    if (!socket.writable) break
    socket.write(part)
  }
  await closed
  return { status: Number(text.split(' ')[1]), text }
}
