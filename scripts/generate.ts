/** Rewrites the OpenAPI document, and the rulings in the docs. */
import { writeFileSync } from 'node:fs'
import { pino } from 'pino'
import { buildApp } from '../src/api/app.ts'
import type { Application } from '../src/application/application.ts'
import { readConfig } from '../src/config.ts'
import { buildGeneratedFiles } from './generated-files.ts'

// The app never listens, so nothing calls the application.
const app = await buildApp(readConfig({}), {} as Application, pino({ level: 'silent' }))
await app.ready()
await app.close()
for (const [path, text] of buildGeneratedFiles(app)) writeFileSync(path, text)
