import type { JSX } from 'preact'
import { buildHref, type Route } from '../route.ts'
import { Tabs } from '../ui/tabs.tsx'
import { DataTab } from './data-tab.tsx'
import { PeopleTab } from './people-tab.tsx'
import { SettingsTab } from './settings-tab.tsx'
import { WebhooksTab } from './webhooks-tab.tsx'

const TABS = [
  { name: 'People', href: buildHref('campaign'), Component: PeopleTab },
  { name: 'Settings', href: buildHref('campaign/settings'), Component: SettingsTab },
  { name: 'Webhooks', href: buildHref('campaign/webhooks'), Component: WebhooksTab },
  { name: 'Data', href: buildHref('campaign/data'), Component: DataTab },
]

/** `#/campaign`, or `#/campaign/{tab}`. */
export function CampaignView({ route }: { route: Route }): JSX.Element {
  const routeHref = buildHref(`campaign/${route.segments[0]}`)
  const tab = TABS.find(({ href }) => href === routeHref) ?? TABS[0]!
  return (
    <div class="narrow campaign">
      <h1>Campaign</h1>
      <Tabs label="Campaign" tabs={TABS} currentHref={tab.href} />
      <div class="stack">
        <tab.Component />
      </div>
    </div>
  )
}
