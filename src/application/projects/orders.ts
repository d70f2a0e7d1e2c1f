/** Reads the request for a new project. */
import { Type, type TObject } from 'typebox'
import { createInvalidFieldError, prefixErrorPointers } from '../../common/domain-error.ts'
import { isObject, type JsonObject } from '../../common/merge-patch.ts'
import { Id } from '../../common/scalars.ts'
import {
  defineEnum,
  defineStrictObject,
  setSchemaTitle,
  toPascalCase,
} from '../../common/schema.ts'
import { validateInput } from '../../common/validation.ts'
import type { Actor } from '../../model/actor.ts'
import type { Construct } from '../../model/construct.ts'
import { CrafterReference } from '../../model/crafter.ts'
import { assertGmFieldsAllowed } from '../../model/gm-fields.ts'
import { MaxRetries, type Project } from '../../model/project.ts'
import { getKind } from '../../rules/catalog.ts'
import { GivenRolls } from '../../rules/dice.ts'
import type { Kind } from '../../rules/kind.ts'
import { readActionRequest } from '../actions/action-requests.ts'
import { assertControl } from '../constructs/target.ts'
import { selectCrafterToAct } from '../crafters/select.ts'
import { readRollOptions, SaveAs, Secret, type RollOptions } from '../rolls/options.ts'
import type { UnitOfWork } from '../unit-of-work.ts'
import { PROJECT_ROLLS } from './work.ts'

const OPTIONS = {
  crafter: CrafterReference,
  maxRetries: Type.Optional(MaxRetries),
  rolls: GivenRolls,
  secret: Secret,
}

interface Options extends RollOptions {
  crafter?: string
  maxRetries?: number
  rolls?: GivenRolls
}

export const ROLL_ORDERS = new Map(
  [...PROJECT_ROLLS].map(([kind, { schemas, crafting }]): [Kind, TObject] => {
    const { properties } = crafting?.input ?? schemas.input
    const order = defineStrictObject({
      kind: Type.Literal(kind.id),
      ...properties,
      ...OPTIONS,
      saveAs: Type.Optional(SaveAs),
    })
    return [kind, setSchemaTitle(toPascalCase(`${kind.id}-project-request`), order)]
  }),
)

const AnyRollOrder = Type.Object({
  kind: defineEnum([...PROJECT_ROLLS.keys()].map(({ id }) => id)),
})

export const ActionOrder = defineStrictObject({ construct: Id, action: Type.Unknown(), ...OPTIONS })

export type Order = Pick<
  Project,
  'name' | 'kind' | 'request' | 'labels' | 'constructId' | 'secret' | 'maxRetries' | 'rolls'
> & {
  /** The sender, acting as the crafter. */
  worker: Actor & Required<Pick<Actor, 'crafter'>>
}

function selectProjectWorker(
  { campaign }: UnitOfWork,
  actor: Actor,
  kind: Kind,
  reference?: string,
): Order['worker'] {
  const crafter = selectCrafterToAct(campaign, actor, kind.system, reference)
  if (crafter) return { ...actor, crafter }
  throw createInvalidFieldError(
    '/crafter',
    '`crafter` is required: a project is the work of a crafter, which a GM creates.',
  )
}

export function readRollOrder(unit: UnitOfWork, actor: Actor, body: unknown): Order {
  const kind = getKind(validateInput(AnyRollOrder, body))
  const schema = ROLL_ORDERS.get(kind)!
  const order: JsonObject & Options = validateInput(schema, body)
  assertGmFieldsAllowed(unit.campaign, actor, schema, order)
  const {
    kind: _kind,
    crafter,
    maxRetries = 0,
    rolls = [],
    secret,
    saveAs = { name: kind.name },
    ...request
  } = order
  const worker = selectProjectWorker(unit, actor, kind, crafter)
  const { labels, isDesignSecret, isSecret } = readRollOptions(unit, worker, { secret, saveAs })
  const name = `making ${saveAs.name}`
  return {
    worker,
    name,
    kind: kind.id,
    request,
    labels: labels!,
    constructId: null,
    secret: isSecret || isDesignSecret,
    maxRetries,
    rolls,
  }
}

/** `action` may be just its type. */
export function readActionOrder(
  unit: UnitOfWork,
  actor: Actor,
  body: unknown,
  construct: Construct,
): Order {
  const order = validateInput(ActionOrder, body)
  assertGmFieldsAllowed(unit.campaign, actor, ActionOrder, order)
  const kind = getKind(construct)
  const { action, input, crafter } = prefixErrorPointers('/action', () =>
    readActionRequest(kind, actor, isObject(order.action) ? order.action : { type: order.action }),
  )
  assertGmFieldsAllowed(unit.campaign, actor, action.input, input, '/action')
  assertControl(actor, construct)
  const { rolls, ...fields }: JsonObject & Options = input
  return {
    worker: selectProjectWorker(unit, actor, kind, order.crafter ?? crafter),
    name: `the ${action.type} of ${construct.name}`,
    kind: kind.id,
    request: { type: action.type, ...fields },
    labels: null,
    constructId: construct.id,
    secret: order.secret === true || construct.hidden || construct.masked,
    maxRetries: order.maxRetries ?? 0,
    rolls: order.rolls ?? rolls ?? [],
  }
}
