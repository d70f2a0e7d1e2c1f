import type { TObject } from 'typebox'
import {
  buildRuleContext,
  completeInput,
  selectCrafterToRead,
} from '../../application/crafters/select.ts'
import {
  assertNoCampaignFields,
  getOwnInput,
  type RollRequest,
} from '../../application/rolls/rolls.ts'
import { CrafterReference } from '../../model/crafter.ts'
import { defineRenderableResponse, isRendering, renderCard } from '../replies.ts'
import { attachExample } from '../body.ts'
import type { App } from '../server.ts'
import type { Calculation, Roll } from '../../rules/roll.ts'
import { defineStrictObject, setSchemaTitle, toPascalCase } from '../../common/schema.ts'
import { RulingIds } from '../../rules/calculation-trace.ts'
import { buildResultCard } from '../../rules/result-card.ts'
import {
  addBreakdownSection,
  createRuleContext,
  defineExplainable,
  VIEW_PARAMETERS,
} from './rule-responses.ts'
import { defineRollRequest } from './rolls.ts'

export function registerCalculationRoute(
  app: App,
  calculation: Calculation,
  tag = 'Statistics',
  requestSchema?: TObject,
): void {
  const { id, path, name, description, system, schemas, example, crafting } = calculation
  const requestName: string =
    Reflect.get(requestSchema ?? schemas.input, 'title') ?? toPascalCase(`${id}-request`)
  const Request = crafting
    ? defineStrictObject({
        ...(crafting.input ?? schemas.input).properties,
        crafter: CrafterReference,
      })
    : schemas.input
  const Result = defineExplainable(id, { ...schemas.result.properties, rulings: RulingIds })

  app.post(
    `/v1/${path}`,
    {
      config: { access: 'anyone' },
      schema: {
        operationId: `compute${toPascalCase(id)}`,
        tags: [tag],
        summary: name,
        description,
        querystring: defineStrictObject(VIEW_PARAMETERS),
        body: attachExample(setSchemaTitle(requestName, requestSchema ?? Request), example),
        response: { 200: defineRenderableResponse('The result.', Result) },
      },
    },
    (request, reply) => {
      const { campaign, actor } = request.authContext ?? {}
      const body: RollRequest = request.body
      const reader = campaign &&
        actor &&
        crafting && {
          ...actor,
          crafter: selectCrafterToRead(campaign, actor, system, body.crafter),
        }
      if (!reader) assertNoCampaignFields({ crafter: body.crafter })
      const context = reader
        ? buildRuleContext(campaign, reader, system, request.query.explain)
        : createRuleContext(request, system)
      const result = calculation.calculate(
        completeInput(schemas.input, crafting, getOwnInput(body), context),
        context,
      )
      const { rulings, breakdown } = context.trace
      const { format } = request.query
      if (!isRendering(format)) return { ...result, rulings, breakdown }
      const card =
        calculation.buildCard?.(result) ??
        buildResultCard(name, system.name, schemas.result, result)
      return renderCard(reply, format, addBreakdownSection(card, breakdown))
    },
  )
}

export function registerOddsRoute(app: App, roll: Roll): void {
  const { odds } = roll
  if (!odds) return
  const calculation: Calculation = {
    system: roll.system,
    example: roll.example,
    id: `${roll.id}-odds`,
    path: roll.path.replace(/attempts$/, 'odds'),
    name: `${roll.name}: exact odds`,
    description:
      'The exact probability of each outcome, and what a first success takes on average. ' +
      'It takes the body of an attempt, and rolls, logs and saves nothing.',
    crafting: roll.crafting,
    schemas: { input: roll.schemas.input, result: odds.schema },
    calculate: (input, context) => odds.calculate(input, context),
    buildCard: odds.buildCard?.bind(odds),
  }
  registerCalculationRoute(app, calculation, 'Rolls', defineRollRequest(roll))
}
