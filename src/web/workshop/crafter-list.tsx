import type { JSX } from 'preact'
import type { Crafter } from '../api/entities.ts'
import { getSystemName } from '../catalog.ts'
import { formatLabel, formatValue } from '../format.ts'
import { usePermissions } from '../identity/permissions.ts'
import { getOwnProperty, isObject } from '../json.ts'
import { formatCrafterLabel } from './crafter-labels.ts'
import { buildCraftersHref } from './crafters-href.ts'
import { PaymentButton } from './payment-button.tsx'
import { listStocks } from './stocks.ts'

const RANK_FIELDS = ['ranks', 'skills', 'languages', 'abilities']
const FIGURE_FIELDS: Record<Crafter['system'], string[]> = {
  dragonquest: ['MA', 'WP', 'PC', 'EN', 'magicResistance'],
  'realm-of-strife': [
    'rank',
    'level',
    'intellect',
    'spiritClass',
    'castModifier',
    'hasWorkshop',
    'workshopSize',
  ],
  kismet: [],
}

function Chips({ title, values }: { title: string; values: unknown }): JSX.Element | undefined {
  const entries = Object.entries(isObject(values) ? values : {}).filter(
    ([, value]) => value !== undefined,
  )
  if (entries.length === 0) return undefined
  return (
    <div>
      <h3>{title}</h3>
      <ul class="chips">
        {entries.map(([key, value]) => (
          <li key={key}>
            {formatCrafterLabel(key)}{' '}
            <b>{typeof value === 'string' ? formatLabel(value) : formatValue(value)}</b>
          </li>
        ))}
      </ul>
    </div>
  )
}

function CrafterCard({ crafter }: { crafter: Crafter }): JSX.Element {
  const { canManage } = usePermissions()
  const { id, name, system, player, hidden, notes } = crafter
  const stocks = listStocks(crafter)
  const figures = FIGURE_FIELDS[system].map((field) => [field, getOwnProperty(crafter, field)])
  return (
    <article class="panel crafter" aria-label={name}>
      <header>
        <h2>{name}</h2>
        <p class="subtitle">
          {[getSystemName(system), `played by ${player ?? 'the GM'}`, hidden && 'hidden']
            .filter(Boolean)
            .join(' · ')}
        </p>
      </header>
      {stocks.length === 0 && <p class="hint">No money is tracked, so work costs nothing.</p>}
      {stocks.length > 0 && (
        <dl class="stocks">
          {stocks.map(({ pointer, label, text }) => (
            <div key={pointer}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      <Chips title="Figures" values={Object.fromEntries(figures)} />
      {RANK_FIELDS.map((field) => (
        <Chips
          key={field}
          title={formatCrafterLabel(field)}
          values={getOwnProperty(crafter, field)}
        />
      ))}
      {notes && <p class="crafter-notes">{notes}</p>}
      {canManage && (
        <div class="buttons">
          <PaymentButton crafter={crafter} />
          <a class="button" href={buildCraftersHref(id)} aria-label={`Edit ${name}`}>
            Edit
          </a>
        </div>
      )}
    </article>
  )
}

export function CrafterList({ crafters }: { crafters: Crafter[] }): JSX.Element {
  const { canManage } = usePermissions()
  return (
    <div class="stack">
      {canManage && (
        <p>
          <a class="button primary" href={buildCraftersHref('new')}>
            Add a crafter
          </a>
        </p>
      )}
      {crafters.length === 0 && (
        <p class="empty">No crafters yet. A crafter makes constructs, and pays for the work.</p>
      )}
      <div class="crafters">
        {crafters.map((crafter) => (
          <CrafterCard key={crafter.id} crafter={crafter} />
        ))}
      </div>
    </div>
  )
}
