/** Lets the compiler compare an action's `apply` with its `input` and `result` schemas. */
import type { Static, TObject } from 'typebox'
import type {
  ActionContext,
  ActionOutcome,
  StateTransition,
  Action,
  CombinedResults,
} from './action-types.ts'
import type { KindTypes } from './kind.ts'

type ResultSchema = TObject | undefined

type OutcomeWithResult<S extends KindTypes, Result extends ResultSchema> = ActionOutcome<S> &
  (Result extends TObject ? { result: Static<Result> } : { result?: undefined })

type UndeclaredFields<Value, Result> = Result extends TObject
  ? Value extends object
    ? Exclude<keyof Value, keyof Result['properties']>
    : never
  : never

/** An action whose `apply` returns a `result` exactly if it has a schema, and with no other fields. */
type TypedAction<
  S extends KindTypes,
  Input extends TObject,
  Result extends ResultSchema,
  Outcome extends { result?: object },
> = Omit<Action<S, Input>, 'input' | 'result' | 'apply' | 'combineResults'> & {
  input: Input
  result?: Result
  combineResults?(
    transition: StateTransition<S>,
    results: NoInfer<Static<NonNullable<Result>> & object>[],
  ): CombinedResults
  apply(context: ActionContext<S>, input: Static<Input>): Outcome
} & NoInfer<Record<UndeclaredFields<Outcome['result'], Result>, 'is missing from `result`'>>

/** Curried, so that `S` is explicit while the other types are inferred from each action. */
export function createActionDefiner<S extends KindTypes>(): <
  Input extends TObject,
  Result extends ResultSchema = undefined,
  Outcome extends OutcomeWithResult<S, Result> = OutcomeWithResult<S, Result>,
>(
  action: TypedAction<S, Input, Result, Outcome>,
) => Action<S> {
  return (action) => action
}
