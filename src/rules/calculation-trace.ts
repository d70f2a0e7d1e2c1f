import { Type, type Static } from 'typebox'
import { defineStrictObject, setSchemaTitle } from '../common/schema.ts'

const HouseRuledCell = setSchemaTitle(
  'HouseRuledCell',
  defineStrictObject({
    cell: Type.String({ description: "A JSON Pointer into the system's tables." }),
    value: Type.Unknown({ description: "The campaign's value." }),
    printed: Type.Unknown({ description: 'The printed value; null where none is printed.' }),
  }),
)
export type HouseRuledCell = Static<typeof HouseRuledCell>

export const Step = setSchemaTitle(
  'Step',
  defineStrictObject({
    label: Type.String(),
    value: Type.Number({ description: 'What this step adds to the total.' }),
    houseRules: Type.Optional(Type.Array(HouseRuledCell)),
  }),
)
export type Step = Static<typeof Step>

export const Breakdown = setSchemaTitle(
  'Breakdown',
  Type.Unsafe<Record<string, Step[]>>({
    type: 'object',
    additionalProperties: Type.Array(Step),
    description:
      'With `explain=true`: for each computed number, keyed by its path in the response, the steps that sum to it.',
  }),
)
export type Breakdown = Static<typeof Breakdown>

export const RulingIds = Type.Array(Type.String(), {
  description: 'The ids of the rulings applied to this result. See `GET /v1/rules/{system}`.',
})

/** A reference to a table cell. A step cites the cells that it reads, to report house rules. */
export type Cell = readonly [row: object, key: string]

export function citeCell<Row extends object>(row: Row, key: keyof Row & string): Cell {
  return [row, key]
}

type FindHouseRule = (cell: Cell) => HouseRuledCell | undefined

/** Accumulates `total` only through steps, so that the total always equals their sum. */
export class BreakdownBuilder {
  total = 0
  private readonly findHouseRule: FindHouseRule
  private readonly steps?: Step[]

  constructor(findHouseRule: FindHouseRule, steps?: Step[]) {
    this.findHouseRule = findHouseRule
    this.steps = steps
  }

  add(label: string, value: number, ...cells: Cell[]): this {
    this.total += value
    this.steps?.push(this.buildStep(label, value, cells))
    return this
  }

  /** Like `add`, but omits the step if `value` is 0 and no house rule applies to `cells`. */
  addIfNonZero(label: string, value = 0, ...cells: Cell[]): this {
    this.total += value
    return this.steps ? this.recordIfNonZero(this.buildStep(label, value, cells)) : this
  }

  addSteps(steps: Step[]): this {
    for (const { label, value } of steps) this.add(label, value)
    return this
  }

  /** Applies `transform`, such as a rounding, to `total` and records the difference as a step. */
  transformTotal(label: string, transform: (total: number) => number, ...cells: Cell[]): this {
    const before = this.total
    // Adding 0 turns -0 into 0.
    this.total = transform(before) + 0
    if (!this.steps) return this
    return this.recordIfNonZero(
      this.buildStep(label, Number((this.total - before).toPrecision(15)), cells),
    )
  }

  clampToMinimum(label: string, minimum: number, ...cells: Cell[]): this {
    return this.total < minimum ? this.transformTotal(label, () => minimum, ...cells) : this
  }

  clampToMaximum(label: string, maximum: number, ...cells: Cell[]): this {
    return this.total > maximum ? this.transformTotal(label, () => maximum, ...cells) : this
  }

  private buildStep(label: string, value: number, cells: Cell[]): Step {
    const step: Step = { label, value: value + 0 }
    for (const cell of cells) {
      const houseRule = this.findHouseRule(cell)
      if (houseRule) (step.houseRules ??= []).push(houseRule)
    }
    return step
  }

  private recordIfNonZero(step: Step): this {
    if (step.value !== 0 || step.houseRules) this.steps?.push(step)
    return this
  }
}

/** The rulings applied to one result and, if requested, the breakdown of each number. */
export class CalculationTrace<Ruling extends string = string> {
  readonly rulings: Ruling[] = []
  private readonly findHouseRule: FindHouseRule
  readonly breakdown?: Breakdown
  private readonly prefix: string

  /** Steps are recorded only if `breakdown` is provided. */
  constructor(findHouseRule: FindHouseRule = () => undefined, breakdown?: Breakdown, prefix = '') {
    this.findHouseRule = findHouseRule
    this.breakdown = breakdown
    this.prefix = prefix
  }

  citeRulings(...rulings: Ruling[]): void {
    for (const ruling of rulings) if (!this.rulings.includes(ruling)) this.rulings.push(ruling)
  }

  /** `path` locates the number in the result. Pass `steps` if the result always includes them. */
  startBreakdown(path: string, steps?: Step[]): BreakdownBuilder {
    if (!this.breakdown) return new BreakdownBuilder(this.findHouseRule, steps)
    return new BreakdownBuilder(
      this.findHouseRule,
      (this.breakdown[this.prefix + path] = steps ?? []),
    )
  }

  /** A trace with separate `rulings` for the sub-object at `path`, such as a roll's `sheet`. */
  createNestedTrace(path: string): CalculationTrace<Ruling> {
    return new CalculationTrace(this.findHouseRule, this.breakdown, `${this.prefix}${path}.`)
  }

  /** A trace for an intermediate value that is not part of the result. */
  createDetachedTrace(): CalculationTrace<Ruling> {
    return new CalculationTrace(this.findHouseRule)
  }
}
