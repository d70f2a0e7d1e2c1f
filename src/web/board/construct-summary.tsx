/** The parts that a construct's card and its page share. */
import type { JSX } from 'preact'
import { listGauges } from '../../client/index.ts'
import { isUnmasked, type Construct, type VisibleConstruct } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { formatLabel } from '../format.ts'
import { Bar } from '../ui/bar.tsx'
import { formatDescription, listRemarks, listSecrecyLabels } from './layout-values.ts'

export function StatusBadge({ construct }: { construct: VisibleConstruct }): JSX.Element {
  const { status } = construct.state
  return (
    <span class="status" data-status={status}>
      {formatLabel(status)}
    </span>
  )
}

export function Gauges({ construct }: { construct: Construct }): JSX.Element {
  return (
    <ul class="bars gauges">
      {listGauges(getKind(construct.kind).layout, construct).map((gauge) => (
        <Bar key={gauge.name} {...gauge} />
      ))}
    </ul>
  )
}

function renderChips(texts: string[], variant?: string): JSX.Element[] {
  return texts.map((text) => <li class={variant}>{text}</li>)
}

export function ConstructSummary({ construct }: { construct: VisibleConstruct }): JSX.Element {
  const { owner, location, tags } = construct
  return (
    <>
      <p class="subtitle">{formatDescription(construct)}</p>
      {isUnmasked(construct) && <Gauges construct={construct} />}
      <ul class="chips">
        {renderChips(listSecrecyLabels(construct), 'secret')}
        {renderChips(listRemarks(construct), 'remark')}
        {owner && <li>Owner: {owner}</li>}
        {location && <li>Location: {location}</li>}
        {renderChips(tags)}
      </ul>
    </>
  )
}
