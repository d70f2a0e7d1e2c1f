/** Matches a row to the construct that an earlier import created from it without an `externalId`. */
import { hash } from 'node:crypto'
import { stringify } from 'safe-stable-stringify'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import type { Store } from '../../store/store.ts'
import type { NewConstruct } from './apply-row.ts'

type Content = Pick<
  Construct,
  'name' | 'ownerId' | 'notes' | 'tags' | 'location' | 'metadata' | 'design'
>

/** Excludes the state and the secrets, which play changes. */
function computeContentKey(content: Content): string {
  const { name, ownerId, notes, tags, location, metadata, design } = content
  return hash('sha1', stringify([name, ownerId, notes, tags, location, metadata, design]))
}

export class DuplicateFinder {
  private readonly store: Store
  private readonly campaign: Campaign
  private readonly excludedIds: Set<string>
  private constructsByContent?: Map<string, Construct[]>

  /** `excludedIds` are the constructs that other rows name by `id`. */
  constructor(store: Store, campaign: Campaign, excludedIds: Set<string>) {
    this.store = store
    this.campaign = campaign
    this.excludedIds = excludedIds
  }

  /** Returns an equal construct. Each is returned once, so that equal rows stay separate constructs. */
  async takeDuplicate({ labels, data }: NewConstruct): Promise<Construct | undefined> {
    this.constructsByContent ??= await this.buildIndex()
    return this.constructsByContent
      .get(computeContentKey({ ...labels, design: data.design }))
      ?.shift()
  }

  private async buildIndex(): Promise<Map<string, Construct[]>> {
    const index = new Map<string, Construct[]>()
    for await (const constructs of this.store.constructs.iterate(this.campaign.id)) {
      for (const construct of constructs) {
        if (construct.externalId !== null || this.excludedIds.has(construct.id)) continue
        const ownerId = this.campaign.players.findById(construct.ownerId)?.id ?? null
        index.getOrInsert(computeContentKey({ ...construct, ownerId }), []).push(construct)
      }
    }
    return index
  }
}
