import { readFileSync } from 'node:fs'

/**
 * Returns the code blocks of `file` with their headings. The host of `url` replaces
 * localhost:3000.
 */
export function readCodeBlocks(file, url) {
  const text = readFileSync(file, 'utf8').replaceAll('localhost:3000', new URL(url).host)
  return text.split(/^(?=## )/m).flatMap((section) => {
    const [heading] = section.split('\n')
    const blocks = [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    return blocks.map(([, language, code]) => ({ heading, language, code }))
  })
}
