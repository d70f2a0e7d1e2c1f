import { buildFormat1Player, PlayerDirectory, type Player } from '../../model/player.ts'
import { assertValid } from './read-lines.ts'

/** Collects the players of an export. */
export class ImportedPlayers {
  private readonly records = new Map<string, Player>()
  private readonly recordsByName = new Map<string, Player>()
  private readonly openSenderNames = new Set<string>()

  addRecord(player: Player): void {
    assertValid(!this.records.has(player.id), `Player ${player.id} occurs twice.`)
    this.records.set(player.id, player)
    const hasListedNamesake = this.recordsByName.get(player.name)?.hidden === false
    if (!player.isRemoved && !player.mergedInto && !hasListedNamesake)
      this.recordsByName.set(player.name, player)
  }

  /** For format 1, where the sender of an open event is listed if the name is a player's. */
  addOpenSender(name: string): void {
    this.openSenderNames.add(name)
  }

  /** `ownerId` takes precedence, unless the file has been edited to name another `owner`. */
  resolveOwner(name: string | null, ownerId: string | undefined, isHidden: boolean): string | null {
    const record = ownerId === undefined ? undefined : this.records.get(ownerId)
    return record?.name === name ? record.id : this.resolveName(name, isHidden)
  }

  /** Returns the id of the player with exactly this name. Format 1 has no player lines, so one is created if necessary. */
  resolveName(name: string | null, isHidden: boolean): string | null {
    if (name === null) return null
    if (!this.recordsByName.has(name))
      this.addRecord(buildFormat1Player(name, { hidden: isHidden }))
    const player = this.recordsByName.get(name)!
    player.hidden &&= isHidden
    return player.id
  }

  /** Rejects a merge into a player that is missing, or that is merged back. */
  assertMerges(): void {
    for (const player of this.records.values()) {
      const visitedIds = new Set([player.id])
      for (let id = player.mergedInto; id !== null; id = this.records.get(id)!.mergedInto) {
        assertValid(
          this.records.has(id) && !visitedIds.has(id),
          `The \`mergedInto\` of player ${player.id} leads to no player.`,
        )
        visitedIds.add(id)
      }
    }
  }

  buildDirectory(): PlayerDirectory {
    for (const player of this.records.values())
      player.hidden &&= !this.openSenderNames.has(player.name)
    return new PlayerDirectory(this.records.values())
  }
}
