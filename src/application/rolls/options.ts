/** The options that a roll and a project share. */
import { Type } from 'typebox'
import { defineStrictObject, setSchemaTitle } from '../../common/schema.ts'
import type { Actor } from '../../model/actor.ts'
import { NEW_LABELS, type Labels, type NewLabels } from '../../model/labels.ts'
import { readLabels } from '../constructs/create.ts'
import type { UnitOfWork } from '../unit-of-work.ts'

/** A conflict over `externalId` would reject a roll after its dice, or a project's clock step. */
const { externalId: _externalId, ...SAVED_LABELS } = NEW_LABELS

export const SaveAs = setSchemaTitle(
  'SaveAs',
  defineStrictObject(
    SAVED_LABELS,
    'In a campaign: saves the construct that the roll creates, in the same event.',
  ),
)

export const Secret = Type.Optional(
  Type.Boolean({
    description:
      'In a campaign: keeps the roll between you and the GM. It is the default if `saveAs` is hidden. ' +
      "A GM's secret roll saves its construct hidden, unless `saveAs.hidden` is false.",
  }),
)

export interface RollOptions {
  secret?: boolean
  saveAs?: NewLabels
}

export function readRollOptions(
  unit: UnitOfWork,
  actor: Actor,
  { secret, saveAs }: RollOptions,
): { labels?: Labels; isDesignSecret: boolean; isSecret: boolean } {
  const hidden = saveAs?.hidden ?? (actor.role === 'gm' && (secret ?? actor.crafter?.hidden))
  const labels = saveAs && readLabels(unit, actor, { ...saveAs, hidden }, '/saveAs')
  // Otherwise a failure would reveal what a success would have hidden.
  const isDesignSecret = labels !== undefined && (labels.hidden || labels.masked)
  return { labels, isDesignSecret, isSecret: secret ?? isDesignSecret }
}
