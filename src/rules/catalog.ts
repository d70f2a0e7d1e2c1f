import { listErrorCodes } from '../common/error-codes.ts'
import type { KindDisplay } from './display.ts'
import type { Kind } from './kind.ts'
import type { Calculation, Roll } from './roll.ts'
import type { System } from './system.ts'

/** The exports of the `index.ts` in a kind's directory. */
export interface KindModule {
  kind: Kind
  display: KindDisplay
  rolls?: Roll[]
  calculations?: Calculation[]
}

/** In the order that clients list them. The imports are dynamic so that each kind is one line. */
export const KIND_MODULES: KindModule[] = [
  await import('./dragonquest/binder-golem/index.ts'),
  await import('./dragonquest/flesh-golem/index.ts'),
  await import('./realm-of-strife/index.ts'),
  await import('./kismet/index.ts'),
]

export const KINDS: Kind[] = KIND_MODULES.map(({ kind }) => kind)
export const SYSTEMS: System[] = [...new Set(KINDS.map(({ system }) => system))]
export const ROLLS: Roll[] = KIND_MODULES.flatMap(({ rolls = [] }) => rolls)
export const CALCULATIONS: Calculation[] = KIND_MODULES.flatMap(
  ({ calculations = [] }) => calculations,
)

/** Includes the codes that the kinds define. */
export const ERROR_CODES = listErrorCodes().toSorted()

/** `kind` must be a known id: pass only a validated or stored construct. */
export function getKind({ kind }: { kind: string }): Kind {
  return KINDS.find(({ id }) => id === kind)!
}
