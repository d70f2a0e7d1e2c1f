import { DomainError, createCapacityError } from '../../common/domain-error.ts'
import { getOwnProperty } from '../../common/merge-patch.ts'
import type { Campaign } from '../../model/campaign.ts'
import { MAX_CONSTRUCTS, type Construct } from '../../model/construct.ts'
import { MAX_DESIGN_KB } from '../../rules/kind.ts'

/** Every event stores a whole state. Only its lists can grow, so this limit bounds it. */
const MAX_STATE_LIST_KB = 16

function measureJson(value: unknown): number {
  return JSON.stringify(value ?? null).length
}

export function assertCapacity({ constructCount }: Campaign, addedCount: number): void {
  if (constructCount + addedCount <= MAX_CONSTRUCTS) return
  throw createCapacityError(MAX_CONSTRUCTS, 'constructs', 'Delete some first.')
}

/** A list in `previous` may already exceed the limit, as in format 1. It then only may not grow. */
export function assertSizeLimits({ name, design, state }: Construct, previous?: Construct): void {
  if (design !== previous?.design && measureJson(design) > MAX_DESIGN_KB * 1024) {
    const detail = `The \`design\` of ${name} must not exceed ${MAX_DESIGN_KB} KB of JSON. Shorten its texts.`
    throw new DomainError('invalid-input', detail)
  }
  for (const [field, list] of Object.entries(state)) {
    const previousList = getOwnProperty(previous?.state, field)
    if (!Array.isArray(list) || list === previousList) continue
    if (measureJson(list) <= Math.max(MAX_STATE_LIST_KB * 1024, measureJson(previousList))) continue
    const detail = `\`state.${field}\` of ${name} must not exceed ${MAX_STATE_LIST_KB} KB of JSON. Shorten or replace its entries.`
    throw new DomainError('state-too-large', detail)
  }
}
