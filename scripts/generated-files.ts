/** Builds the committed files that are generated from the code. A test fails when one is stale. */
import { readFileSync } from 'node:fs'
import type { App } from '../src/api/server.ts'
import { SYSTEMS } from '../src/rules/catalog.ts'
import type { System } from '../src/rules/system.ts'

function insertRulings(markdown: string, { rulings }: System): string {
  const items = Object.entries(rulings).map(
    ([id, { reading, reason }]) => `- **\`${id}\`**: ${reading} _Why:_ ${reason}`,
  )
  return markdown.replace(
    /(<!-- rulings -->)[^]*(<!-- \/rulings -->)/,
    (_block, startMarker, endMarker) => `${startMarker}\n\n${items.join('\n')}\n\n${endMarker}`,
  )
}

export function buildGeneratedFiles(app: App): Map<string, string> {
  const files = new Map([['openapi/openapi.json', `${JSON.stringify(app.swagger(), null, 2)}\n`]])
  for (const system of SYSTEMS) {
    const path = `docs/${system.id}.md`
    files.set(path, insertRulings(readFileSync(path, 'utf8'), system))
  }
  return files
}
