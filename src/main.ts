#!/usr/bin/env node
/**
 * The static imports are small and load on old Node versions. The rest of the program loads only
 * after the signal handlers, the error handler and the version check.
 */
import { StartupError } from './package.ts'
import { createShutdownSignal } from './process/signals.ts'
import { exitWithStartupError } from './process/startup-failure.ts'

const MIN_NODE_VERSION = 26

// This also receives the errors that this module throws or awaits.
process.on('uncaughtException', exitWithStartupError)
if (Number.parseInt(process.versions.node) < MIN_NODE_VERSION) {
  throw new StartupError(
    `Node ${MIN_NODE_VERSION} or later is required, but this is Node ${process.versions.node}.`,
  )
}
const shutdownSignal = createShutdownSignal()
const { runCli } = await import('./cli.ts')
await runCli(shutdownSignal)
process.off('uncaughtException', exitWithStartupError)
