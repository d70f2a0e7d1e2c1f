import { parseArgs } from 'node:util'
import { describeSetting, readConfig, Settings } from './config.ts'
import { StartupError, VERSION } from './package.ts'
import { setV8MemoryFlags } from './v8-flags.ts'

const FLAGS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const

function formatUsage(): string {
  const settingLines = Object.keys(Settings.properties).map((name) => {
    const { description, default: defaultValue } = describeSetting(name)
    return `  ${name.padEnd(24)}${description}${defaultValue === undefined ? '' : ` [${defaultValue}]`}`
  })
  return `Usage: golemworks [--help] [--version]
       golemworks restore FILE

Serves the Golemworks API, or restores the backup FILE to an empty database.
Settings come from the environment [default]:

${settingLines.join('\n')}`
}

/** Strict parsing is not used, because its errors quote arguments, which may be secrets. */
function parseArguments(): { help?: unknown; version?: unknown; backupPath?: string } {
  const { values, positionals } = parseArgs({ options: FLAGS, strict: false })
  const unknownFlag = Object.keys(values).find((name) => !Object.hasOwn(FLAGS, name))
  const [command, backupPath] = positionals
  if (unknownFlag === undefined && command === undefined) return values
  if (unknownFlag === undefined && command === 'restore') {
    if (positionals.length === 2 || values.help) return { ...values, backupPath }
    throw new StartupError('restore takes one argument, the path of a backup file.')
  }
  const cause = unknownFlag ? `Unknown option '${unknownFlag}'` : 'Unexpected positional argument'
  throw new StartupError(`${cause}. Settings are environment variables, which --help lists.`)
}

/** Resolves when the command or the service's start-up is complete. */
export async function runCli(shutdownSignal: AbortSignal): Promise<void> {
  const { help, version, backupPath } = parseArguments()
  if (help) console.log(formatUsage())
  else if (version) console.log(VERSION)
  else {
    const config = readConfig(process.env)
    setV8MemoryFlags(config)
    if (backupPath === undefined) {
      const { serve } = await import('./serve.ts')
      await serve(config, shutdownSignal)
    } else {
      const { restore } = await import('./restore.ts')
      await restore(config, backupPath, shutdownSignal)
    }
  }
}
