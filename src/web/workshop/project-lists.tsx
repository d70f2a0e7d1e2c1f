import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Crafter } from '../api/entities.ts'
import { usePermissions } from '../identity/permissions.ts'
import { buildHref } from '../route.ts'
import { Alert } from '../ui/alert.tsx'
import { buildCraftersHref } from './crafters-href.ts'
import { ProjectDialog } from './project-dialog.tsx'
import { ProjectItem } from './project-item.tsx'
import { OPEN_STATUSES, useProjects } from './use-projects.ts'

function NewProjectButtons({ crafters }: { crafters: Crafter[] }): JSX.Element | undefined {
  const { canManage, canPlay, canControl } = usePermissions()
  const ownCrafters = crafters.filter(canControl)
  const [isDialogOpen, setDialogOpen] = useState(false)
  if (!canPlay) return undefined
  if (ownCrafters.length === 0) {
    return (
      <p class="hint">
        A project is the work of a crafter.{' '}
        {canManage ? <a href={buildCraftersHref('new')}>Add one</a> : 'Ask the GM for one'}.
      </p>
    )
  }
  return (
    <div class="buttons new-project">
      <a class="button" href={buildHref('build')}>
        Build a construct
      </a>
      <button onClick={() => setDialogOpen(true)}>Repair or upgrade</button>
      {isDialogOpen && (
        <ProjectDialog crafters={ownCrafters} onClose={() => setDialogOpen(false)} />
      )}
    </div>
  )
}

/** Each crafter's queue, in the order of work. */
export function OpenProjects({ crafters }: { crafters: Crafter[] }): JSX.Element {
  const { data, error, showMore } = useProjects({ status: OPEN_STATUSES, limit: 50 })
  const queues = Map.groupBy(data ?? [], ({ crafterId }) => crafterId)
  return (
    <section class="panel" aria-label="Open projects">
      <h2>Open projects</h2>
      <NewProjectButtons crafters={crafters} />
      <Alert error={error} />
      {data?.length === 0 && <p class="hint">No work is under way.</p>}
      {crafters
        .filter(({ id }) => queues.has(id))
        .map((crafter) => (
          <div key={crafter.id} class="queue">
            <h3>{crafter.name}</h3>
            {queues.get(crafter.id)!.map((project) => (
              <ProjectItem key={project.id} project={project} crafter={crafter} />
            ))}
          </div>
        ))}
      {showMore && <button onClick={showMore}>Show more</button>}
    </section>
  )
}

export function FinishedProjects(): JSX.Element {
  const { data, error, showMore } = useProjects({
    status: ['completed', 'failed', 'cancelled'],
    order: 'desc',
    limit: 10,
  })
  if (!data?.length) return <Alert error={error} />
  return (
    <section class="panel" aria-label="Finished projects">
      <h2>Finished projects</h2>
      {data.map((project) => (
        <ProjectItem key={project.id} project={project} />
      ))}
      {showMore && <button onClick={showMore}>Show older</button>}
    </section>
  )
}
