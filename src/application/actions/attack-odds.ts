/** The exact odds of an attack, which rolls, logs and saves nothing. */
import { createInvalidFieldError, prefixErrorPointers } from '../../common/domain-error.ts'
import { isId } from '../../common/paging.ts'
import { defineStrictObject } from '../../common/schema.ts'
import { parseConstruct, type Construct } from '../../model/construct.ts'
import { assertUnmasked } from '../../model/visibility.ts'
import { SavedTarget } from '../../rules/attack.ts'
import type { Card } from '../../rules/card.ts'
import { getKind, KINDS } from '../../rules/catalog.ts'
import type { Action } from '../../rules/action-types.ts'
import { buildDesignAndSheet, type Kind } from '../../rules/kind.ts'
import type { Calculation } from '../../rules/roll.ts'
import type { Store } from '../../store/store.ts'
import type { CampaignContext } from '../authenticator.ts'
import { getVisibleConstruct } from '../constructs/queries.ts'
import type { ConstructTarget } from '../constructs/target.ts'
import { readActionRequest } from './action-requests.ts'
import { assertOpponents, getVisibleTarget, readTargetId } from './attack-target.ts'
import { buildActionContext } from './perform-action.ts'

type Attack = Action & Required<Pick<Action, 'odds'>>

export const ATTACKS_BY_KIND = new Map(
  KINDS.flatMap((kind) =>
    kind.actions
      .filter((action): action is Attack => 'odds' in action)
      .map((attack) => [kind, attack] as const),
  ),
)

/** `body` is the request of the attack. */
export async function computeSavedOdds(
  store: Store,
  context: CampaignContext,
  attacker: ConstructTarget,
  body: unknown,
): Promise<{ odds: object; buildCard: (odds: object) => Card }> {
  const { campaign, actor } = context
  const construct = parseConstruct(getVisibleConstruct(context, attacker))
  assertUnmasked(construct, actor)
  const kind = getKind(construct)
  const { action, input } = readActionRequest(kind, actor, body)
  const { odds } = action
  if (!odds) throw createInvalidFieldError('/type', `\`type\` (${action.type}) must be attack.`)

  const targetId = readTargetId(input)
  let target: Construct | undefined
  if (targetId && isId(targetId)) {
    const constructs = await store.constructs.findByIds(campaign.id, [targetId])
    target = getVisibleTarget(actor, constructs.get(targetId))
    assertUnmasked(target, actor)
    assertOpponents(construct, target)
  }
  const actionContext = buildActionContext(campaign, actor, construct, target)
  return {
    odds: { ...odds.compute(actionContext, input), rulings: actionContext.trace.rulings },
    buildCard: (result) => odds.buildCard(result),
  }
}

function defineDesignOdds([kind, attack]: [Kind, Attack]): Calculation {
  const { rolls: _rolls, target, ...fields } = attack.input.properties
  const figures = Reflect.get(target!, 'anyOf').find((member: unknown) => member !== SavedTarget)
  return {
    id: `${kind.id}-attack-odds`,
    path: `attacks/${kind.id}/odds`,
    name: `${kind.name}: exact odds of an attack`,
    description:
      'The probability of each outcome and the expected damage, for a new construct of this design.',
    system: kind.system,
    schemas: {
      input: defineStrictObject({ design: kind.schemas.design, target: figures, ...fields }),
      result: attack.odds.schema,
    },
    example: { design: kind.example, ...attack.example },
    calculate({ design: designInput, ...input }: { design: object }, context) {
      const data = prefixErrorPointers('/design', () =>
        buildDesignAndSheet(kind, designInput, context),
      )
      const state = kind.createInitialState(data.sheet)
      const construct = { ...data, state, name: kind.name, archived: false }
      return attack.odds.compute({ ...construct, ...context, actor: '', gameTime: 0 }, input)
    },
    buildCard: (result) => attack.odds.buildCard(result),
  }
}

export const DESIGN_ODDS = [...ATTACKS_BY_KIND].map(defineDesignOdds)
