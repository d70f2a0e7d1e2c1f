import type { JSX } from 'preact'
import { RequestError } from '../api/request-error.ts'
import { SelectField, TextField } from '../forms/fields.tsx'

export interface Expiry {
  /** A number of days after today. Undefined means never. */
  expiresAt?: number | 'date'
  date?: string
  time?: string
}

const CHOICES = [
  { value: 0, name: 'At the end of today' },
  { value: 7, name: 'In a week' },
  { value: 30, name: 'In 30 days' },
  { value: 'date', name: 'On a date…' },
]
const TIME = /^(\d{1,2})(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m\.?)?$/i

function parseTime(text: string): [hour: number, minute: number] {
  const [, hourText, minuteText = '0', meridiem] = TIME.exec(text.trim()) ?? []
  const hour = Number(hourText)
  if (!meridiem && hour <= 23) return [hour, Number(minuteText)]
  if (meridiem && hour >= 1 && hour <= 12)
    return [(hour % 12) + (meridiem.toLowerCase() === 'p' ? 12 : 0), Number(minuteText)]
  throw RequestError.forField('/time', 'time must be a time of day, such as 18:30 or 6:30 pm.')
}

/** Reads `expiry` in the browser's time zone. A day with no time lasts until its end. */
export function computeExpiresAt({ expiresAt, date, time }: Expiry): string | undefined {
  if (expiresAt === undefined) return undefined
  const isCustom = expiresAt === 'date'
  const expiryDate = isCustom ? new Date(`${date}T00:00`) : new Date()
  if (Number.isNaN(expiryDate.getTime()))
    throw RequestError.forField('/date', 'date must have a day, a month and a four-digit year.')
  if (!isCustom) expiryDate.setDate(expiryDate.getDate() + expiresAt)
  if (isCustom && time) expiryDate.setHours(...parseTime(time))
  else expiryDate.setHours(23, 59, 59, 0)
  if (expiryDate.getTime() > Date.now()) return expiryDate.toISOString()
  const fieldName = expiryDate.toDateString() === new Date().toDateString() ? 'time' : 'date'
  throw RequestError.forField(`/${fieldName}`, `${fieldName} must not be in the past.`)
}

/**
 * A native control reports a partly typed value as empty. The date is therefore required once it is
 * chosen, and the optional time is text.
 */
export function ExpiryFields({ expiry }: { expiry: Expiry }): JSX.Element {
  return (
    <>
      <SelectField pointer="/expiresAt" emptyName="Never" choices={CHOICES} isWide />
      {expiry.expiresAt === 'date' && (
        <div class="fields pair">
          <TextField pointer="/date" type="date" />
          <TextField pointer="/time" hint="If empty, the end of that day." />
        </div>
      )}
    </>
  )
}
