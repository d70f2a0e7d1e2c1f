/** The interface between an action and the application that runs it. */
import type { Static, TObject } from 'typebox'
import type { Card } from './card.ts'
import type { Cost, Crafting } from './crafter.ts'
import type { Dice } from './dice.ts'
import type { RuleContext } from './system.ts'
import type { KindTypes, ConstructData, Kind } from './kind.ts'

/**
 * What the campaign's records say of the player who sent an action. A name in the request cannot
 * change it.
 */
export interface Sender {
  /** Undefined if the construct has no creator on record. */
  isCreator: boolean | undefined
  isMaster: boolean
  isOtherPlayer(name: string): boolean
}

/** Resolves the names in an action against the campaign's player records. */
export interface PersonResolver {
  /** Undefined unless `name` is a listed player's. `pointer` locates it in the request. */
  findPlayer(name: string, pointer: string): Sender | undefined
  /** The label in the design, or the creator's own name if the label is another player's. */
  getCreatorName(): string | undefined
  /** The label in the state, or the master's own name if the label is another player's. */
  getMasterName(): string | undefined
}

/** A saved construct that is attacked. It is of the attacker's system. */
export interface AttackTarget extends ConstructData {
  name: string
  kind: Kind
}

/** The inputs of an action. Read numbers from `sheet`; `tables` are only for a new design. */
export interface ActionContext<S extends KindTypes = KindTypes>
  extends ConstructData<S>, RuleContext<S['tables'], S['ruling']> {
  name: string
  archived: boolean
  /** The person who acts if the request names no one: a player, or for a GM the construct's owner. */
  actor: string
  /** Undefined for a GM, who acts for whomever the request names. */
  sender?: Sender
  /** Undefined outside a campaign, where only the labels identify people. */
  people?: PersonResolver
  gameTime: number
  dice: Dice
  /** Set if the request's `target` is `{ construct }`. */
  target?: AttackTarget
}

export type OddsContext<S extends KindTypes = KindTypes> = Omit<ActionContext<S>, 'dice'>

export interface ActionOutcome<S extends KindTypes = KindTypes> extends Partial<ConstructData<S>> {
  state: S['state']
  /** A sentence for the history, such as "Rusty took 12 fire damage: FT 29 to 25". */
  summary: string
  /** The person who acted is now the master, even if `state.master` is the same name. */
  hasNewMaster?: boolean
  archived?: boolean
  /** A cost to a crafter who did not send the action, such as a possessor. */
  loss?: { crafterId: string; cost: Cost }
  /** If an attack struck `target`, the input of that construct's `damage` action. */
  hit?: object
}

export interface StateTransition<S extends KindTypes = KindTypes> {
  name: string
  before: S['state']
  after: S['state']
}

export interface CombinedResults {
  summary: string
  result: object
}

export interface Action<S extends KindTypes = KindTypes, Input extends TObject = TObject> {
  type: string
  description: string
  /** The request's fields, excluding `type`. Includes `rolls` if the action rolls dice. */
  input: Input
  /** The schema of the outcome's `result`, excluding `rulings`. Omit it if there is no `result`. */
  result?: TObject
  example: Static<Input>
  /** The construct's master may send it, as well as its owner. */
  isOpenToMaster?: boolean
  isGmOnly?: boolean
  isOpenWhenArchived?: boolean
  /** The action reads the day from `gameTime`, so a clock step before it cannot be undone. */
  isLimitedPerDay?: boolean
  crafting?: Crafting<OddsContext<S>, Static<Input>>
  /** The exact odds of the action, from the classifier that `apply` uses. */
  odds?: {
    schema: TObject
    compute(context: OddsContext<S>, input: Static<Input>): object
    buildCard(odds: object): Card
  }
  /**
   * Merges the results of several uses into one summary and result, which must not reveal their
   * count. A kind that can be attacked needs it on `damage`, for the hits of a group.
   */
  combineResults?(transition: StateTransition<S>, results: object[]): CombinedResults
  apply(context: ActionContext<S>, input: Static<Input>): ActionOutcome<S> & { result?: object }
}
