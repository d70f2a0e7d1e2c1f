import { createForbiddenError, prefixErrorPointers } from '../../common/domain-error.ts'
import { applyMergePatch } from '../../common/merge-patch.ts'
import { validateInput } from '../../common/validation.ts'
import { assertGmFieldsOmitted, type Actor } from '../../model/actor.ts'
import type { Campaign } from '../../model/campaign.ts'
import type { Construct, ConstructView } from '../../model/construct.ts'
import { readImageUrl, readTags, type LabelChanges, type Labels } from '../../model/labels.ts'
import { mergeMetadata } from '../../model/metadata.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { serializeConstruct } from '../../model/visibility.ts'
import { rebuildConstruct } from '../../rules/actions.ts'
import { getKind } from '../../rules/catalog.ts'
import { assertNoSideEffects } from '../../rules/confirmation.ts'
import type { ConstructData } from '../../rules/kind.ts'
import { listChangedFields } from '../changes.ts'
import type { Command } from '../command.ts'
import { listOwnCrafters } from '../crafters/select.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { assertSizeLimits } from './limits.ts'
import { linkChangedConstruct, readOwnerId, revealOwner } from './people.ts'
import { formatEditSummary } from './summaries.ts'
import { getEditableConstruct, TARGETS_ONE_CONSTRUCT, type ConstructTarget } from './target.ts'

interface ConstructEdit extends ConstructTarget {
  /** `design` is a merge patch. */
  changes: LabelChanges & { design?: object; confirm?: boolean }
}

/** Returns undefined if the design is unchanged: only a new design or `recompute` replaces a sheet. */
function patchDesign(
  campaign: Campaign,
  construct: Construct,
  patch: object,
): ConstructData | undefined {
  const kind = getKind(construct)
  const design = validateInput(
    kind.schemas.design,
    applyMergePatch(construct.design, patch),
    '/design',
  )
  const context = getRulebook(kind.system, campaign).createContext()
  const rebuilt = prefixErrorPointers('/design', () =>
    rebuildConstruct(kind, construct, design, context),
  )
  return JSON.stringify(rebuilt.design) === JSON.stringify(construct.design) ? undefined : rebuilt
}

export function readLabelChanges(
  unit: UnitOfWork,
  actor: Actor,
  construct: Construct,
  { tags, owner, externalId, imageUrl, location, metadata, ...labels }: LabelChanges,
): Partial<Labels> {
  return {
    ...labels,
    ...(tags !== undefined && { tags: readTags(tags) }),
    ...(externalId !== undefined && { externalId: externalId?.trim() ?? null }),
    ...(imageUrl !== undefined && { imageUrl: readImageUrl(imageUrl, '/imageUrl') }),
    ...(location !== undefined && { location: location?.trim() ?? null }),
    ...(metadata !== undefined && {
      metadata: mergeMetadata(construct.metadata, metadata, '/metadata'),
    }),
    ...(owner !== undefined && { ownerId: readOwnerId(unit, actor, owner, '/owner') }),
  }
}

/** Adds the edit to the next event. Returns undefined if `fields` change nothing. */
export function recordEdit(
  unit: UnitOfWork,
  previous: Construct,
  fields: Partial<Construct>,
): { construct: Construct; summary: string; isSecret: boolean } | undefined {
  const changedFields = listChangedFields(previous, fields)
  if (changedFields.length === 0) return undefined
  const isSecret = changedFields.every((field) => field === 'gmNotes')
  const edited = { ...previous, ...fields }
  const summary = formatEditSummary(unit.campaign.players, previous, edited, isSecret)
  const construct = unit.updateConstruct(previous, fields, { summary })
  assertSizeLimits(construct, previous)
  revealOwner(unit, construct)
  return { construct, summary, isSecret }
}

export const updateConstruct: Command<ConstructEdit, ConstructView> = {
  ...TARGETS_ONE_CONSTRUCT,
  locateExternalId: () => '/externalId',
  execute(unit, actor, input) {
    const construct = getEditableConstruct(unit, actor, input)
    if (input.changes.design && listOwnCrafters(unit.campaign, actor).length > 0) {
      const detail =
        'Only a GM may edit `design`. Send the action `upgrade`, order it as a project, or make a new construct.'
      throw createForbiddenError(detail, '/design')
    }
    assertGmFieldsOmitted(actor, input.changes, [
      'design',
      'hidden',
      'masked',
      'gmNotes',
      'externalId',
      'confirm',
    ])
    const { design, confirm, ...labels } = input.changes
    const data = design && patchDesign(unit.campaign, construct, design)
    if (data && !confirm) assertNoSideEffects(getKind(construct), construct, data)
    const fields = {
      ...readLabelChanges(unit, actor, construct, labels),
      ...(data && { ...data, ...linkChangedConstruct(unit, actor, construct, data) }),
    }
    const edit = recordEdit(unit, construct, fields)
    if (edit) unit.appendEvent({ type: 'construct.updated', secret: edit.isSecret })
    return serializeConstruct(edit?.construct ?? construct, actor, unit.campaign.players)
  },
}

export const deleteConstruct: Command<ConstructTarget> = {
  ...TARGETS_ONE_CONSTRUCT,
  execute(unit, actor, target) {
    const construct = getEditableConstruct(unit, actor, target)
    unit.deleteConstruct(construct, { summary: `${construct.name} was removed` })
    unit.appendEvent({ type: 'construct.deleted' })
    return {}
  },
}
