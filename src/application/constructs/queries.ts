import {
  parseConstruct,
  type ConstructView,
  type MaskedConstructView,
  type StoredConstruct,
} from '../../model/construct.ts'
import { getRulebook } from '../../model/rulebooks.ts'
import { assertQueryAllowed, assertUnmasked, getVisibleEntity } from '../../model/visibility.ts'
import { buildField, formatLabel, type Card } from '../../rules/card.ts'
import { getKind } from '../../rules/catalog.ts'
import { explainConstruct } from '../../rules/explain-construct.ts'
import { getEffectiveSheet } from '../../rules/kind.ts'
import type { CampaignContext } from '../authenticator.ts'
import type { ConstructTarget } from './target.ts'

/** `context` must have been authenticated with the target's keys. */
export function getVisibleConstruct(
  { snapshot, actor }: CampaignContext,
  { constructId }: ConstructTarget,
): StoredConstruct {
  const construct = snapshot.constructs.find(({ id }) => id === constructId)
  return getVisibleEntity(construct, actor, 'construct')
}

/** The breakdown cites the house rules and names effects, which the role `public` may not read. */
export function explainVisibleConstruct(
  { campaign, actor }: CampaignContext,
  stored: StoredConstruct,
): ReturnType<typeof explainConstruct> {
  assertQueryAllowed({ explain: true }, actor)
  const construct = parseConstruct(stored)
  assertUnmasked(construct, actor)
  const kind = getKind(construct)
  return explainConstruct(kind, construct, getRulebook(kind.system, campaign).createContext(true))
}

/** A card is meant to be shared, so it never has `gmNotes`. */
export function buildConstructCard(construct: ConstructView | MaskedConstructView): Card {
  const kind = getKind(construct)
  if (!('sheet' in construct)) {
    const fields = [buildField('Status', formatLabel(construct.state.status))]
    return { title: construct.name, subtitle: kind.name, fields, sections: [] }
  }
  const { name, owner, notes, sheet, state, archived } = construct
  const { title, subtitle, fields, sections } = kind.buildCard(
    getEffectiveSheet(kind, construct),
    sheet,
  )
  return {
    title: name,
    subtitle: [title, subtitle, owner && `Owner: ${owner}`, archived && 'Archived']
      .filter(Boolean)
      .join(' · '),
    fields,
    sections: [
      kind.buildStateCard(sheet, state),
      ...sections,
      ...(notes ? [{ title: 'Notes', lines: [notes] }] : []),
    ],
  }
}
