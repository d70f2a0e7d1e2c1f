import { isIP } from 'node:net'
import { envSchema } from 'env-schema'
import { Type, type Static } from 'typebox'
import { StartupError } from './package.ts'

const defineBooleanSetting = (description: string): Type.TString =>
  Type.String({ pattern: '^(true|on|1|false|off|0)$', default: 'off', description })

/** Each description completes the sentence "<NAME> must be …". */
export const Settings = Type.Object({
  HOST: Type.String({ default: '127.0.0.1', description: 'the address to listen on' }),
  PORT: Type.Integer({
    minimum: 0,
    maximum: 65_535,
    default: 3000,
    description: 'a port from 0 to 65535',
  }),
  DATABASE_URL: Type.Optional(
    Type.String({
      pattern: '^postgres(ql)?://',
      description: 'a postgres:// URL, or unset for the embedded database',
    }),
  ),
  DATABASE_POOL_SIZE: Type.Optional(
    Type.Integer({
      minimum: 1,
      description: 'the maximum number of connections to DATABASE_URL, a positive integer',
    }),
  ),
  DATA_DIR: Type.String({
    default: './data',
    description: 'a directory for the embedded database',
  }),
  ADMIN_TOKEN: Type.Optional(
    Type.String({
      pattern: '^[!-~]{32,500}$',
      description: "the operator's token: 32 to 500 ASCII characters, with no spaces",
    }),
  ),
  RATE_LIMIT_PER_MINUTE: Type.Integer({
    minimum: 0,
    default: 6000,
    description: 'an integer number of requests, or 0 for no limit',
  }),
  IMPORT_LIMIT_MB: Type.Optional(
    Type.Integer({
      minimum: 1,
      description: 'the maximum import size in megabytes, a positive integer',
    }),
  ),
  CORS_ORIGINS: Type.String({
    default: '*',
    description:
      '*, or comma-separated origins such as https://example.com, https://*.example.com or app://obsidian.md',
  }),
  TRUST_PROXY: Type.String({
    default: 'off',
    description: "off, on, or the proxies' comma-separated IP addresses or CIDR ranges",
  }),
  LOG_LEVEL: Type.String({
    enum: ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'],
    default: 'info',
    description: 'trace, debug, info, warn, error, fatal or silent',
  }),
  WEBHOOKS_ALLOW_PRIVATE: defineBooleanSetting('on or off'),
  DISCORD_BOT_TOKEN: Type.Optional(
    Type.String({ description: "the Discord bot's token, or unset for no bot" }),
  ),
  DISCORD_ALLOWED_SERVERS: Type.Optional(
    Type.String({
      pattern: String.raw`^(\*|[\d\s,]+)$`,
      description:
        'the comma-separated ids of the Discord servers that may create a campaign, or *',
    }),
  ),
  DISCORD_API_URL: Type.String({
    pattern: '^https?://',
    default: 'https://discord.com/api',
    description: "the http or https URL of Discord's API, without its version",
  }),
})
type Settings = Static<typeof Settings>

export interface Config {
  host: string
  port: number
  databaseUrl?: string
  databasePoolSize?: number
  dataDir: string
  adminToken?: string
  rateLimitPerMinute: number
  importLimitMb: number
  corsOrigins: '*' | (string | RegExp)[]
  trustProxy: boolean | string[]
  logLevel: string
  webhooksAllowPrivate: boolean
  discord?: { botToken: string; discordApiUrl: string; allowedServerIds: string[] }
}

export function describeSetting(name: string): { description: string; default?: string | number } {
  return Reflect.get(Settings.properties, name)
}

/** The message omits the value, since it may be a secret. */
function createSettingError(name: string): StartupError {
  return new StartupError(`${name} must be ${describeSetting(name).description}.`)
}

function readSettings(env: NodeJS.ProcessEnv): Settings {
  const trimmedEntries = Object.entries(env).map(([name, value]) => [name, value?.trim()])
  const data = Object.fromEntries(trimmedEntries.filter(([, value]) => value))
  try {
    return envSchema<Settings>({ schema: Settings, data, env: false })
  } catch (error) {
    const { errors } = error as { errors: [{ instancePath: string }] }
    throw createSettingError(errors[0].instancePath.slice(1))
  }
}

const parseBoolean = (text: string): boolean => /^(true|on|1)$/.test(text)
const splitList = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean)

/** Accepts any scheme. A host that starts with `*.` matches its subdomains, at any depth. */
function parseOrigin(text: string): string | RegExp {
  const url = URL.parse(text)
  if (!url || !/^(\*\.)?[^*]+$/.test(url.hostname)) throw createSettingError('CORS_ORIGINS')
  // `url.origin` is "null" for a scheme such as `app:`.
  const origin = `${url.protocol}//${url.host}`
  if (url.href !== origin && url.href !== `${origin}/`) throw createSettingError('CORS_ORIGINS')
  const parts = origin.toLowerCase().split('*')
  if (parts.length === 1) return origin.toLowerCase()
  return new RegExp(`^${parts.map((part) => RegExp.escape(part)).join('[\\w.-]+')}$`)
}

function parseOrigins(text: string): Config['corsOrigins'] {
  return text === '*' ? text : splitList(text).map(parseOrigin)
}

function isAddressOrRange(text: string): boolean {
  const [, address = text, prefixLength = 0] = /^(.+)\/([1-9]\d*)$/.exec(text) ?? []
  return isIP(address) > 0 && Number(prefixLength) <= (isIP(address) === 4 ? 32 : 128)
}

function parseProxies(text: string): Config['trustProxy'] {
  if (/^(true|on|false|off)$/.test(text)) return parseBoolean(text)
  const proxies = splitList(text)
  if (proxies.every(isAddressOrRange)) return proxies
  throw createSettingError('TRUST_PROXY')
}

/** A malformed token does not stop the service, since Discord's rejection only turns the bot off. */
function readDiscordConfig(settings: Settings): Config['discord'] {
  if (!settings.DISCORD_BOT_TOKEN) return undefined
  return {
    botToken: settings.DISCORD_BOT_TOKEN.replace(/^["']?(Bot +)?|["']$/g, ''),
    discordApiUrl: settings.DISCORD_API_URL.replace(/\/+$/, ''),
    allowedServerIds: splitList(settings.DISCORD_ALLOWED_SERVERS ?? ''),
  }
}

export function readConfig(env: NodeJS.ProcessEnv): Config {
  const settings = readSettings(env)
  if (settings.DATABASE_URL && !settings.ADMIN_TOKEN) {
    throw new StartupError(
      'ADMIN_TOKEN is required when DATABASE_URL is set. Generate one with: openssl rand -hex 32',
    )
  }
  return {
    // For `localhost`, Fastify opens a second server that lacks the listeners of api/connections.ts.
    host: settings.HOST === 'localhost' ? '127.0.0.1' : settings.HOST,
    port: settings.PORT,
    databaseUrl: settings.DATABASE_URL,
    databasePoolSize: settings.DATABASE_POOL_SIZE,
    dataDir: settings.DATA_DIR,
    adminToken: settings.ADMIN_TOKEN,
    rateLimitPerMinute: settings.RATE_LIMIT_PER_MINUTE,
    importLimitMb: settings.IMPORT_LIMIT_MB ?? Infinity,
    corsOrigins: parseOrigins(settings.CORS_ORIGINS),
    trustProxy: parseProxies(settings.TRUST_PROXY),
    logLevel: settings.LOG_LEVEL,
    webhooksAllowPrivate: parseBoolean(settings.WEBHOOKS_ALLOW_PRIVATE),
    discord: readDiscordConfig(settings),
  }
}
