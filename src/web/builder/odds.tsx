import type { JSX } from 'preact'
import type { Schemas } from '../api/client.ts'
import type { Query } from '../api/use-query.ts'
import { formatAmount, formatLabel, formatPercent, formatShortDuration } from '../format.ts'
import { Bar } from '../ui/bar.tsx'
import { StepList } from '../ui/breakdown.tsx'
import { FieldList } from '../ui/card.tsx'

interface Costs {
  time?: Schemas['Duration']
  cost?: { text: string }
  fatigueCost?: number
}

/** The fields of every roll's odds. */
export interface Odds extends Costs {
  outcomes: Record<string, number>
  successProbability: number
  /** The results that `outcomes.failure` divides into. */
  failures?: Record<string, number>
  animatedProbability?: number
  modifiers?: Schemas['Step'][]
  expected: (Costs & { attempts: number; time: Schemas['Duration'] }) | null
  breakdown?: Schemas['Breakdown']
}

const FAILURE_NAMES: Record<string, string> = {
  nothing: 'Nothing happens',
  'no-deactivation': 'Lives, but cannot be deactivated',
  'missing-commands': 'Lives, but lacks commands',
  wild: 'Lives, but is wild',
}
const ACCIDENT_NAMES: Record<string, string> = {
  success: 'No accident',
  accident: 'At least one accident',
}

function formatCost({ cost, fatigueCost }: Costs): string | undefined {
  return fatigueCost === undefined ? cost?.text : `${fatigueCost} FT`
}

function formatHeadline({ outcomes: { accident }, successProbability }: Odds): string {
  return accident === undefined
    ? `${formatPercent(successProbability)} to succeed`
    : `${formatPercent(accident)} risk of an accident`
}

function formatExpectation({ outcomes, expected }: Odds): string {
  if (!expected) return 'It cannot succeed.'
  const totals = `${formatShortDuration(expected.time)} and ${formatCost(expected)}`
  if ('accident' in outcomes) return `The golem is finished either way, for ${totals}.`
  return `On average a success takes ${formatAmount(expected.attempts)} attempts: ${totals}.`
}

/** Keeps its height while there are no odds, so that the fields below it do not move. */
export function OddsSummary({
  odds: { data, error },
}: {
  odds: Query<Odds | undefined>
}): JSX.Element {
  const current = error ? undefined : data
  return (
    <div class="odds-summary">
      <h2>{current ? formatHeadline(current) : 'No odds yet'}</h2>
      <p class="hint">
        {current ? formatExpectation(current) : error && 'The form below says why.'}
      </p>
    </div>
  )
}

function OutcomeBars({ outcomes, failures }: Odds): JSX.Element {
  const names = 'accident' in outcomes ? ACCIDENT_NAMES : FAILURE_NAMES
  const probabilities = failures ? { success: outcomes.success!, ...failures } : outcomes
  return (
    <ul class="bars" aria-label="Outcomes">
      {Object.entries(probabilities).map(([outcome, probability]) => (
        <Bar
          key={outcome}
          name={names[outcome] ?? formatLabel(outcome)}
          text={formatPercent(probability)}
          fraction={probability}
          tone={outcome in outcomes ? outcome : 'failure'}
        />
      ))}
    </ul>
  )
}

export function OddsDetails({ odds }: { odds: Odds }): JSX.Element {
  const { time, modifiers, animatedProbability, fatigueCost, breakdown } = odds
  const costFigure = fatigueCost === undefined ? 'cost.sp' : 'fatigueCost'
  const attemptFields = time && [
    { name: 'Cost', value: formatCost(odds) ?? '', figure: costFigure },
    { name: 'Time', value: time.text, figure: 'time.seconds' },
  ]
  return (
    <section class="odds sheet" aria-label="Odds">
      <h3>Outcomes</h3>
      <OutcomeBars {...odds} />
      {animatedProbability !== undefined && (
        <p class="hint">
          It comes to life {formatPercent(animatedProbability)} of the time, flawed or not.
        </p>
      )}
      {modifiers && (
        <>
          <h3>Chance</h3>
          <StepList steps={modifiers} />
        </>
      )}
      {attemptFields && (
        <>
          <h3>One attempt</h3>
          <FieldList fields={attemptFields} breakdown={breakdown} variant="rows" />
        </>
      )}
    </section>
  )
}
