/** Finds the records that are valid under a campaign's house rules, and invalid under changed ones. */
import { createConflictError, DomainError } from '../../common/domain-error.ts'
import { formatCount, joinFirstNames } from '../../common/format.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct } from '../../model/construct.ts'
import { getCrafterSystem, type Crafter } from '../../model/crafter.ts'
import type { Project } from '../../model/project.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { getKind } from '../../rules/catalog.ts'
import { buildDesignAndSheet } from '../../rules/kind.ts'
import type { Store } from '../../store/store.ts'
import { buildWorker } from '../projects/scheduler.ts'
import { getWork, planAttempt } from '../projects/work.ts'

function validateConstruct(campaign: Campaign, construct: Construct): void {
  const kind = getKind(construct)
  const context = getRulebook(kind.system, campaign).createContext()
  buildDesignAndSheet(kind, construct.design, context)
}

function validateCrafter(campaign: Campaign, crafter: Crafter): void {
  const system = getCrafterSystem(crafter)
  system.crafters.readFigures(crafter.figures, getRulebook(system, campaign).tables)
}

function validateProject(campaign: Campaign, project: Project, construct?: Construct): void {
  const work = getWork(campaign, buildWorker(campaign, project), project, construct)
  if (project.attempt) work.crafting.getPrice?.(project.attempt.input, work.context)
  else planAttempt(work, project.request)
}

function isValid(validate: () => void): boolean {
  try {
    validate()
    return true
  } catch (error) {
    if (error instanceof DomainError) return false
    throw error
  }
}

function formatDependents(names: string[], noun: string, consequence: string): string[] {
  if (names.length === 0) return []
  return [`${formatCount(names.length, noun)} ${consequence}: ${joinFirstNames(names)}.`]
}

/** Throws `confirmation-required` if the house rules of `updated` invalidate any record. */
export async function assertNoDependents(
  store: Store,
  previous: Campaign,
  updated: Campaign,
): Promise<void> {
  if (previous.houseRules === updated.houseRules) return
  const isDependent = (validate: (campaign: Campaign) => void): boolean =>
    !isValid(() => validate(updated)) && isValid(() => validate(previous))

  const constructNames: string[] = []
  for await (const constructs of store.constructs.iterate(updated.id)) {
    for (const construct of constructs) {
      if (isDependent((campaign) => validateConstruct(campaign, construct)))
        constructNames.push(construct.name)
    }
  }
  const projects = await store.projects.listOpen(updated.id)
  const constructIds = projects.flatMap(({ constructId }) => constructId ?? [])
  const targets = await store.constructs.findByIds(updated.id, constructIds)
  const projectNames = projects
    .filter((project) => {
      const construct = targets.get(project.constructId ?? '')
      return isDependent((campaign) => validateProject(campaign, project, construct))
    })
    .map(({ name }) => name)
  const crafterNames = [...updated.crafters.values()]
    .filter((crafter) => isDependent((campaign) => validateCrafter(campaign, crafter)))
    .map(({ name }) => name)

  const sentences = [
    ...formatDependents(constructNames, 'construct', 'could no longer be upgraded or recomputed'),
    ...formatDependents(projectNames, 'open project', 'would fail'),
    ...formatDependents(crafterNames, 'crafter', 'would have a figure that is no longer valid'),
  ]
  if (sentences.length === 0) return
  throw createConflictError(
    'confirmation-required',
    `This removes a rule that is in use. ${sentences.join(' ')} To accept that, send \`confirm: true\`.`,
  )
}
