/** A program that opens and closes the database at its argument, and prints the modules it loaded. */
import { registerHooks } from 'node:module'
import { pino } from 'pino'

const moduleUrls = []
registerHooks({
  load(url, context, loadNext) {
    moduleUrls.push(url)
    return loadNext(url, context)
  },
})

const { openDatabase } = await import('../../../../src/store/database/database.ts')
const log = pino({ level: 'silent' })
await (await openDatabase({ databaseUrl: process.argv[2], dataDir: '' }, log)).close()
console.log(moduleUrls.join('\n'))
