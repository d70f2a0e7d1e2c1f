import { createConflictError } from '../../common/domain-error.ts'
import { formatCount, joinFirstNames } from '../../common/format.ts'
import type { Construct } from '../../model/construct.ts'
import { getKind } from '../../rules/catalog.ts'
import type { AnyState } from '../../rules/kind.ts'

/** Collects the constructs that game time ruins during one command, so that the GM can confirm it. */
export class RuinCheck {
  private readonly labels: string[] = []

  addTransition(construct: Construct, { status }: AnyState): void {
    if (status !== construct.state.status && status === getKind(construct).ruinedStatus)
      this.labels.push(`${construct.name} (${status})`)
  }

  /** `cause` is the subject of the message, and `hint` the alternative to `confirm`. */
  assertNoneRuined(cause: string, hint: string): void {
    const { labels } = this
    if (labels.length === 0) return
    throw createConflictError(
      'confirmation-required',
      `${cause} would permanently ruin ${formatCount(labels.length, 'construct')}: ${joinFirstNames(labels)}. ` +
        `${hint}, or send \`confirm: true\`.`,
    )
  }
}
