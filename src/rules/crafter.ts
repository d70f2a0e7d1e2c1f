/** The people who make constructs: what a system records of them, and what its rules charge them. */
import type { TObject } from 'typebox'
import type { JsonObject } from '../common/merge-patch.ts'
import type { Card } from './card.ts'
import type { Dice } from './dice.ts'

/**
 * Amounts by resource. A resource is a number in a crafter's state, such as `silver`, or an entry of
 * a record of numbers there, such as `essences/lesser`. A field that the state lacks is not charged.
 */
export type Cost = Record<string, number>

export interface CrafterData<Figures = JsonObject, State = JsonObject> {
  id: string
  name: string
  figures: Figures
  state: State
}

/** The crafter of one request. */
export interface ActingCrafter<Figures = JsonObject, State = JsonObject> extends CrafterData<
  Figures,
  State
> {
  /** True if a player sent the request, which then must not bypass a roll or a price. */
  isPlayerRequest: boolean
}

export interface CrafterRules<Tables = unknown, Figures = JsonObject, State = JsonObject> {
  /** The figures that a GM sets. Each is optional, and one that is absent is not checked. */
  figures: TObject
  /** What is left of each resource, and any counter. Each is optional. */
  state: TObject
  /** The fields of `state` that a request may also give beside the figures, such as `silver`. */
  stocks: string[]
  /** A request that has figures and stocks. */
  example: JsonObject
  /** Normalizes the names in `figures`. Throws a DomainError if they are invalid. */
  readFigures(figures: Figures, tables: Tables): Figures
  /** Returns the canonical `state` of a request: it resolves the keys of records such as `essences`. */
  readState(state: State, tables: Tables): State
  /** Fills in, clamps and drops the resources that follow `figures`, such as FT, and resets counters. */
  normalizeState(figures: Figures, state: State): State
  /** Closed-form and additive in `seconds`. Returns the same `state` object if nothing changes. */
  advanceState?(figures: Figures, state: State, seconds: number, tables: Tables): State
  buildCard(crafter: CrafterData<Figures, State>): Pick<Card, 'fields' | 'sections'>
}

/** One period of a project that is rolled as its time passes. */
export type Stage<Result> =
  | {
      /** The state of the work, which the next stage receives. It must be JSON. */
      progress: object
      /** Such as `week 3 of 24: an accident`. */
      summary: string
      /** The time until the next stage. */
      seconds: number
    }
  | { result: Result }

/** How a roll, action or plan uses a crafter. `context.crafter` is set in every call. */
export interface Crafting<Context, Input = object, Result = object> {
  /** The request's schema, if a crafter makes a required field optional, such as `design.rank`. */
  input?: TObject
  /**
   * Returns `input` with the crafter's figures in it, for validation against the strict schema. Throws
   * if it claims a figure that the crafter lacks. It fixes whatever the price depends on, because a
   * project pays when it starts.
   */
  fillInput(input: JsonObject, context: Context): JsonObject
  /** Paid before any die, whatever the outcome. Throws whatever the roll or action would throw. */
  getPrice?(input: Input, context: Context): Cost
  /**
   * The extra cost of the outcome, such as a backfire's drain. It is capped at the crafter's stock.
   */
  getLoss?(input: Input, result: Result, context: Context): Cost
  /** Defined if the work takes game time, and so can be a project. */
  project?: {
    /** The time until its roll, or until its first stage. */
    getSeconds(input: Input, context: Context): number
    /** For work with stages: the time from `progress` to the end, if nothing delays it. */
    getRemainingSeconds?(input: Input, progress: object | undefined, context: Context): number
    isSuccess(result: Result): boolean
    /** Replaces the single roll. `progress` is undefined for the first stage. */
    rollStage?(
      input: Input,
      progress: object | undefined,
      context: Context,
      dice: Dice,
    ): Stage<Result>
  }
}
