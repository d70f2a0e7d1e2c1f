import { setFlagsFromString } from 'node:v8'
import type { Config } from './config.ts'

/**
 * The flags are set at run time, so that they apply however the program is launched. Call this
 * before importing the server, whose loading alone grows the young generation to its 64 MB limit.
 */
export function setV8MemoryFlags({ databaseUrl }: Config): void {
  // By default the old generation grows to four times its live size.
  setFlagsFromString('--heap-growing-percent=60')
  // This keeps the young generation at its current size, which costs some CPU time, to make room
  // for the embedded database. `--max-semi-space-size` has no effect after launch.
  if (!databaseUrl) setFlagsFromString('--semi-space-growth-factor=1')
}
