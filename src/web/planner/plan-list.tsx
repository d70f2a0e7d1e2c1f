import type { JSX } from 'preact'
import type { Query } from '../api/use-query.ts'
import { formatCount } from '../format.ts'

export interface PlanItem {
  title: string
  href: string
  /** Such as `PS 24`. */
  stats: string[]
  figures: [name: string, value: string][]
}

export interface Plans {
  items: PlanItem[]
  total: number
  reason?: string
}

function PlanEntry({ title, href, stats, figures }: PlanItem): JSX.Element {
  return (
    <li>
      <div>
        <a href={href}>{title}</a>
        <p class="hint">{stats.map((stat) => stat.replaceAll(' ', '\u00a0')).join(', ')}</p>
      </div>
      <dl>
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </li>
  )
}

interface Props {
  noun: string
  plans: Query<Plans | undefined>
  /** Shown in place of the plans while `plans` has none. */
  prompt: string
}

export function PlanList({ noun, plans: { data, error }, prompt }: Props): JSX.Element {
  if (!data || error) {
    return (
      <section class="panel" aria-label="Plans">
        <p class="hint">
          {error?.isTransient ? 'The plans will return with the connection.' : prompt}
        </p>
      </section>
    )
  }
  const { items, total, reason } = data
  return (
    <section class="panel" aria-label="Plans">
      <h2 aria-live="polite">
        {formatCount(total, noun)} {total === 1 ? 'fits' : 'fit'}
      </h2>
      {reason && <p class="notice">{reason}</p>}
      {items.length < total && <p class="hint">These are the best {items.length}.</p>}
      <ol class="plans">
        {items.map((item) => (
          <PlanEntry key={item.href} {...item} />
        ))}
      </ol>
    </section>
  )
}
