import { LRUCache } from 'lru-cache'

/** A value that every request of a campaign needs. An entry is used only at its own revision, so it is never stale. */
export class RevisionCache<Value> {
  private readonly entries: LRUCache<string, [revision: string | null, value: Value]>
  private readonly emptyValue: Value
  private readonly read: (campaignId: string) => Promise<[string | null, Value]>

  /** `emptyValue` is the value at a null revision, and `measureSize` gives about a hundred bytes for each unit. */
  constructor(
    emptyValue: Value,
    read: (campaignId: string) => Promise<[revision: string | null, value: Value]>,
    measureSize: (value: Value) => number,
  ) {
    this.entries = new LRUCache({
      maxSize: 50_000,
      sizeCalculation: ([, value]) => measureSize(value) + 10,
    })
    this.emptyValue = emptyValue
    this.read = read
  }

  /** Returns the value at `revision` or later. */
  async load(campaignId: string, revision: string | null): Promise<Value> {
    if (revision === null) return this.emptyValue
    const cached = this.entries.get(campaignId)
    if (cached?.[0] === revision) return cached[1]
    const entry = await this.read(campaignId)
    this.entries.set(campaignId, entry)
    return entry[1]
  }
}
