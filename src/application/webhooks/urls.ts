import type { WebhookTarget } from '../../model/webhook.ts'

const DISCORD_HOSTNAME = /(^|\.)discord(app)?\.com\.?$/

/** A proxy for Discord has the same id and token in its path. */
const DISCORD_WEBHOOK_PATH = /\/webhooks\/\d{17,20}\/[\w-]{60,}/

export function isDiscordUrl(url: string): boolean {
  return DISCORD_HOSTNAME.test(new URL(url).hostname)
}

/** Discord's rules for clients apply to its hosts in any `format`. */
export function targetsDiscord({ url, format }: WebhookTarget): boolean {
  return format === 'discord' || isDiscordUrl(url)
}

/** Removes the credentials. Anyone who has the path of a Discord URL can post to its channel. */
export function redactUrl(target: WebhookTarget): string {
  const { origin, pathname, search } = new URL(target.url)
  const isPathSecret = targetsDiscord(target) || DISCORD_WEBHOOK_PATH.test(pathname + search)
  return origin + (isPathSecret ? '/…' : pathname + search)
}
