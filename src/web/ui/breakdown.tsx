import type { JSX } from 'preact'
import { findLargestUnit, formatCopper, formatSeconds } from '../../common/format-units.ts'
import type { Schemas } from '../api/client.ts'
import { formatAmount, formatValue } from '../format.ts'
import { formatPointerLabel } from '../forms/error-text.ts'
import { Dialog } from './dialog.tsx'

type Step = Schemas['Step']
type FormatMagnitude = (magnitude: number) => string

const UNIT_AFTER_NUMBER = /^[+-]?[\d,.]+(%| (?:lb|ft|sp|FT)\b)/

/** Steps are in the unit that ends the figure's key, which may not be the unit of its text. */
function selectFormat({ figure = '', value }: Schemas['CardField']): FormatMagnitude {
  if (figure.endsWith('.seconds'))
    return (seconds) => formatSeconds(seconds, findLargestUnit(value))
  if (figure.endsWith('.cp'))
    return (cp) => (Number.isInteger(cp) ? formatCopper(cp) : `${formatAmount(cp)} cp`)
  const unit = UNIT_AFTER_NUMBER.exec(value)?.[1] ?? ''
  return (magnitude) => formatAmount(magnitude) + unit
}

function formatHouseRule({ cell, value, printed }: Schemas['HouseRuledCell']): string {
  return `House rule: ${formatPointerLabel(cell)} is ${formatValue(value)}, printed ${formatValue(printed)}`
}

interface StepListProps {
  steps: Step[]
  format?: FormatMagnitude
}

export function StepList({ steps, format = formatAmount }: StepListProps): JSX.Element {
  return (
    <dl class="rows">
      {steps.map(({ label, value, houseRules }, index) => (
        <div key={index}>
          <dt>
            {label}
            {houseRules?.map((rule) => (
              <small key={rule.cell} class="house-rule">
                {formatHouseRule(rule)}
              </small>
            ))}
          </dt>
          <dd>
            {value < 0 ? '−' : index > 0 && '+'}
            {format(Math.abs(value))}
          </dd>
        </div>
      ))}
    </dl>
  )
}

interface Props {
  title: string
  field: Schemas['CardField']
  steps: Step[]
  onClose: () => void
}

export function Breakdown({ title, field, steps, onClose }: Props): JSX.Element {
  return (
    <Dialog title={`${title}: ${field.value}`} onClose={onClose}>
      <StepList steps={steps} format={selectFormat(field)} />
    </Dialog>
  )
}
