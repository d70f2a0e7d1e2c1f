import { advanceConstructState, type Construct } from '../../model/construct.ts'
import type { ChangeDescription } from '../changes.ts'
import type { RuinCheck } from '../constructs/ruin.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

interface TargetEntry {
  /** The construct as of the game time `time`. */
  construct: Construct
  time: number
  /** Its latest version in the unit of work, which is as of the end of the clock step. */
  recorded: Construct
}

/**
 * The constructs that projects work on. A project sees its construct as of its own game time, but
 * every event records the state at the end of the clock step, as an undo expects.
 */
export class ProjectTargets {
  private readonly unit: UnitOfWork
  private readonly entries: Map<string, TargetEntry>

  constructor(unit: UnitOfWork, constructs: Iterable<Construct>) {
    const time = unit.campaign.gameTime
    this.unit = unit
    this.entries = new Map(
      Array.from(constructs, (construct) => [
        construct.id,
        { construct, time, recorded: construct },
      ]),
    )
  }

  /** Reports the version that a clock step gave a construct. */
  setRecorded(recorded: Construct): void {
    const entry = this.entries.get(recorded.id)
    if (entry) entry.recorded = recorded
  }

  findConstructAt(id: string | null, time: number): Construct | undefined {
    const entry = this.entries.get(id ?? '')
    return (
      entry && {
        ...entry.construct,
        state: advanceConstructState(entry.construct, time - entry.time),
      }
    )
  }

  mentionConstruct(id: string | null): void {
    const entry = this.entries.get(id ?? '')
    if (entry) this.unit.mentionConstruct(entry.recorded, {})
  }

  updateConstructAt(
    id: string,
    time: number,
    fields: Partial<Construct>,
    description: ChangeDescription,
    ruinCheck: RuinCheck,
  ): void {
    const { recorded } = this.entries.get(id)!
    const construct = { ...recorded, ...fields }
    const state = advanceConstructState(construct, this.unit.campaign.gameTime - time)
    if (state.status !== recorded.state.status) ruinCheck.addTransition(construct, state)
    this.entries.set(id, {
      construct,
      time,
      recorded: this.unit.updateConstruct(recorded, { ...fields, state }, description),
    })
  }
}
