/** What the OpenAPI document says of the operation that a request calls. */
import { OPERATIONS } from '../../client/generated/operations.ts'

export const BASE_URL = new URL('.', location.href).href

const OPERATION_PATTERNS = Object.entries(OPERATIONS).map(([operation, traits]) => ({
  pattern: new RegExp(`^${operation.replaceAll(/{\w+}/g, '[^/?]+')}(\\?|$)`),
  traits,
}))

function findTraits({ method, url }: Request): (typeof OPERATIONS)[string] | undefined {
  const requestLine = `${method} /${url.slice(BASE_URL.length)}`
  return OPERATION_PATTERNS.find(({ pattern }) => pattern.test(requestLine))?.traits
}

/** Whether `request` takes `?campaign=`, which the operator's token needs to select a campaign. */
export function acceptsCampaign(request: Request): boolean {
  return findTraits(request)?.acceptsCampaign ?? false
}

/** False for a calculation or a dry run, although each is a POST. */
export function isWrite(request: Request): boolean {
  const isDryRun = new URL(request.url).searchParams.get('dryRun') === 'true'
  return request.method !== 'GET' && findTraits(request)?.repetition !== 'safe' && !isDryRun
}
