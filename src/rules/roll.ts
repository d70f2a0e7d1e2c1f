import type { TObject } from 'typebox'
import type { JsonObject } from '../common/merge-patch.ts'
import type { Card } from './card.ts'
import type { Crafting } from './crafter.ts'
import type { Dice } from './dice.ts'
import type { ConstructData, Kind } from './kind.ts'
import type { OddsContext } from './action-types.ts'
import type { RuleContext, System } from './system.ts'

export type RollCard = Omit<Card, 'subtitle'>

/** A deterministic rules calculation. The route adds `rulings` to its result. */
export interface Calculation<
  Tables = unknown,
  Ruling extends string = string,
  Input = object,
  Result = object,
> {
  /** Relative to `/v1`. */
  path: string
  /** In kebab-case. It names the operation and its schemas. */
  id: string
  name: string
  description: string
  system: System<Tables, Ruling>
  schemas: { input: TObject; result: TObject }
  example: Input
  calculate(input: Input, context: RuleContext<Tables, Ruling>): Result
  crafting?: Crafting<RuleContext<Tables, Ruling>, Input, Result>
  /** The default is `buildResultCard`, which lists the fields of `result`. */
  buildCard?(result: Result): Card
}

/**
 * A calculation that rolls dice. The route adds `rolls`, `seed`, `secret` and `saveAs` to the
 * request, and `dice` and `rulings` to the response, so `schemas` omits those fields.
 */
export interface Roll<
  Tables = unknown,
  Ruling extends string = string,
  Input = object,
  Result = object,
> extends Omit<Calculation<Tables, Ruling, Input, Result>, 'calculate' | 'buildCard'> {
  performRoll(input: Input, context: RuleContext<Tables, Ruling>, dice: Dice): Result
  /** A sentence for the history. `actor` sent the request, and is the default caster name. */
  formatSummary(input: Input, result: Result, actor: string): string
  /** Covers only `result`: the caller adds the summary as subtitle, the dice and the sheet. */
  buildCard(result: Result): RollCard
  /** True if `result.sheet` describes something that was not made, so that the card omits it. */
  isSheetUnused?(result: Result): boolean
  /** Exact odds, from the classifier that `performRoll` uses. Served at `odds`, a sibling of `path`. */
  odds?: {
    schema: TObject
    calculate(input: Input, context: RuleContext<Tables, Ruling>): object
    buildCard?(odds: object): Card
  }
  creates?: {
    kind: Kind
    /** Returns the construct to save, or undefined if none. `actor` is its maker by default. */
    buildConstruct(
      input: Input,
      result: Result,
      tables: Tables,
      actor: string,
    ): ConstructData | undefined
  }
  /** Defined if the request may name a saved `construct`, on which a success takes effect. */
  target?: {
    kind: Kind
    /** Returns `input` with the construct's figures in it. Throws if the roll could have no effect on it. */
    fillInput(input: JsonObject, construct: OddsContext): JsonObject
    /** Returns the request of the action that the result applies, with its `type`, or undefined if none. */
    buildAction(input: Input, result: Result): object | undefined
  }
  /** The path in `input` of the name of the person who acts, if it can have one. */
  getActorNamePath?(input: Input): string[]
  /** Defined if each person is limited to one attempt per game day. */
  oncePerDay?: { getPersonName(input: Input): string | undefined }
}
