import { formatRemainder } from '../common/format.ts'
import { getCrafterSystem, type CrafterView } from '../model/crafter.ts'
import type { ProjectView } from '../model/project.ts'
import { buildField, formatLabel, type Card } from '../rules/card.ts'
import { readSchedule } from './schedule.ts'

export function buildCrafterCard(crafter: CrafterView): Card {
  const { id, name, player, notes, state } = crafter
  const system = getCrafterSystem(crafter)
  const { fields, sections } = system.crafters.buildCard({ id, name, state, figures: crafter })
  return {
    title: name,
    subtitle: [system.name, player && `Player: ${player}`].filter(Boolean).join(' · '),
    fields,
    sections: [...sections, ...(notes ? [{ title: 'Notes', lines: [notes] }] : [])],
  }
}

export function buildProjectCard(project: ProjectView): Card {
  const { crafter, name, status, reason, remaining, dueGameTime, attemptCount, maxRetries } =
    project
  const fields = [
    buildField('Status', formatLabel(status)),
    remaining && buildField('Work left', remaining.text),
    dueGameTime && buildField('Due at game time', dueGameTime.text),
    maxRetries > 0 && buildField('Attempts', `${attemptCount} of ${maxRetries + 1}`),
  ]
  return {
    title: `${crafter ?? 'A crafter'}: ${name}`,
    subtitle: reason ?? '',
    fields: fields.flatMap((field) => field || []),
    sections: [],
  }
}

export function buildScheduleCard({
  gameTime,
  items,
  total,
}: Awaited<ReturnType<typeof readSchedule>>): Card {
  const lines = items.map(({ summary, remaining }) => `In ${remaining.text}: ${summary}`)
  lines.push(...formatRemainder(total - items.length))
  return {
    title: 'Schedule',
    subtitle: `Game time: ${gameTime.text}`,
    fields: [],
    sections: [{ title: 'Coming up', lines: total > 0 ? lines : ['Nothing is due.'] }],
  }
}
