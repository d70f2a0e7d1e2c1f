import type { JSX } from 'preact'
import type { Crafter, Project } from '../api/entities.ts'
import { formatLabel, formatShortDuration } from '../format.ts'
import { formatApiText } from '../forms/error-text.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useConstructs } from '../live/hooks.ts'
import { buildHref } from '../route.ts'
import { Bar } from '../ui/bar.tsx'
import { ProjectButtons } from './project-buttons.tsx'

interface Props {
  project: Project
  /** Given for an open project, which is listed under its crafter's name. */
  crafter?: Crafter
}

function formatAttempts({ attemptCount, maxRetries }: Project): string {
  if (maxRetries === 0) return ''
  if (attemptCount === 0) return `Up to ${maxRetries + 1} attempts`
  return `Attempt ${attemptCount} of ${Math.max(attemptCount, maxRetries + 1)}`
}

export function ProjectItem({ project, crafter }: Props): JSX.Element {
  const { name, status, reason, outcome, duration, remaining, constructId, secret } = project
  const { canControl } = usePermissions()
  const construct = useConstructs().get(constructId ?? '')
  const title = name.charAt(0).toUpperCase() + name.slice(1)
  const details = [!crafter && project.crafter, formatAttempts(project), secret && 'Secret']

  return (
    <article class="project" data-status={status} aria-label={title}>
      <header>
        <b>{title}</b> <span class="status">{formatLabel(status)}</span>
      </header>
      <p class="hint">{details.filter(Boolean).join(' · ')}</p>
      {duration && remaining && (
        <ul class="bars">
          <Bar
            name={`${formatShortDuration(duration)} of work`}
            text={`${formatShortDuration(remaining)} left`}
            fraction={1 - remaining.seconds / duration.seconds}
            tone="time"
          />
        </ul>
      )}
      {reason && <p class="project-reason">{formatApiText(reason)}</p>}
      {outcome && <p>{status === 'completed' ? outcome : `Last attempt: ${outcome}`}</p>}
      {construct && (
        <a class="project-link" href={buildHref(`construct/${construct.id}`)}>
          Open {construct.name}
        </a>
      )}
      {crafter && canControl(crafter) && <ProjectButtons project={project} crafter={crafter} />}
    </article>
  )
}
