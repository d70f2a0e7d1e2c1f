import type { JSX } from 'preact'
import type { Rulebook } from './rulebook.ts'
import { buildRulesHref } from './sections.ts'

interface Props {
  rulebook: Rulebook
  links: { pointer: string; label: string; description?: string; badge?: string }[]
}

/** Links to tables or rows. */
export function LinkList({ rulebook, links }: Props): JSX.Element {
  return (
    <ul class="rule-links">
      {links.map(({ pointer, label, description, badge }) => (
        <li key={pointer}>
          <a href={buildRulesHref(rulebook.systemId, pointer)}>
            <span>
              {label} {description && <small class="hint">{description}</small>}
            </span>{' '}
            {badge && <small class="rule-badge">{badge}</small>}
          </a>
        </li>
      ))}
    </ul>
  )
}
