import type { JSX } from 'preact'

interface Props {
  label: string
  tabs: { name: string; href: string }[]
  currentHref: string
  variant?: 'tabs' | 'pills'
}

/** Each tab is a route, so Back and a reload keep it. */
export function Tabs({ label, tabs, currentHref, variant = 'tabs' }: Props): JSX.Element {
  return (
    <nav class={variant} aria-label={label}>
      {tabs.map(({ name, href }) => (
        <a key={href} href={href} aria-current={href === currentHref && 'page'}>
          {name}
        </a>
      ))}
    </nav>
  )
}
