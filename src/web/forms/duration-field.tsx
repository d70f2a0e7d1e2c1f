import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { isObject } from '../json.ts'
import { useField, type FieldProps } from './context.ts'
import { FieldFrame, useTypedText } from './fields.tsx'
import { parseNumber } from './parse.ts'

const UNITS = [
  'seconds',
  'pulses',
  'rounds',
  'minutes',
  'hours',
  'days',
  'weeks',
  'months',
  'years',
]
const AMOUNT_AND_UNIT = /^(-?[\d.]+) (\w+?)s?$/

/** Text such as `1h 30m` has its own units, and is all `amount`. */
function splitDuration(value: unknown): { amount: unknown; unit?: string } {
  if (typeof value === 'number') return { amount: value, unit: 'seconds' }
  const text = isObject(value) ? value.text : value
  const [, amount, unit] = (typeof text === 'string' && AMOUNT_AND_UNIT.exec(text)) || []
  return UNITS.includes(`${unit}s`)
    ? { amount: Number(amount), unit: `${unit}s` }
    : { amount: text }
}

/** A number always has a visible unit, because the API reads a bare one as seconds. */
export function DurationField(props: FieldProps & { defaultUnit?: string }): JSX.Element {
  const field = useField(props)
  const [selectedUnit, setSelectedUnit] = useState(props.defaultUnit ?? 'hours')
  const { amount, unit = selectedUnit } = splitDuration(field.value)

  function setDuration(newAmount: unknown, newUnit: string): void {
    setSelectedUnit(newUnit)
    field.setValue(typeof newAmount === 'number' ? `${newAmount} ${newUnit}` : newAmount)
  }

  const setValue = (newAmount: unknown): void => setDuration(newAmount, unit)
  const typedText = useTypedText({ value: amount, setValue }, parseNumber)
  return (
    <FieldFrame {...props} field={field} variant="duration">
      <div class="inline">
        <input {...field.attributes} {...typedText} inputMode="decimal" autocomplete="off" />
        <select
          aria-label={`${field.label}: unit`}
          value={unit}
          onChange={(event) => setDuration(amount, event.currentTarget.value)}
        >
          {UNITS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    </FieldFrame>
  )
}
