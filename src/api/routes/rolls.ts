import { Type, type TObject } from 'typebox'
import type { Application } from '../../application/application.ts'
import { SaveAs, Secret } from '../../application/rolls/options.ts'
import {
  createRollCommand,
  rollWithoutCampaign,
  type RollRequest,
  type RollResult,
} from '../../application/rolls/rolls.ts'
import { Id, Counter } from '../../common/scalars.ts'
import {
  defineStrictObject,
  defineText,
  describeSchema,
  setSchemaTitle,
  toPascalCase,
} from '../../common/schema.ts'
import { ConstructRecord } from '../../model/construct-schemas.ts'
import { CrafterReference } from '../../model/crafter.ts'
import { RulingIds } from '../../rules/calculation-trace.ts'
import { buildField, Card } from '../../rules/card.ts'
import { getKind } from '../../rules/catalog.ts'
import { buildDiceSections, Die, GivenRolls, UnusedRolls } from '../../rules/dice.ts'
import type { Roll } from '../../rules/roll.ts'
import { defineErrorResponses } from '../access-schemas.ts'
import { attachExample } from '../body.ts'
import { configureCommandRoute, executeCommand } from '../commands.ts'
import { defineRenderableResponse, renderResult } from '../replies.ts'
import type { App } from '../server.ts'
import { addBreakdownSection, defineExplainable, VIEW_PARAMETERS } from './rule-responses.ts'

const RollQuery = defineStrictObject({
  ...VIEW_PARAMETERS,
  includeCard: Type.Optional(
    Type.Boolean({
      description: 'Adds `card` to the JSON, since a second request would be a second roll.',
    }),
  ),
})

export function defineRollRequest({ id, schemas, creates, crafting, target }: Roll): TObject {
  const request = defineStrictObject({
    ...(crafting?.input ?? schemas.input).properties,
    crafter: CrafterReference,
    ...(target && {
      construct: Type.Optional(
        describeSchema(Id, 'In a campaign: the saved construct on which a success takes effect.'),
      ),
    }),
    rolls: GivenRolls,
    seed: Type.Optional(defineText('Outside a campaign: the same seed gives the same dice.')),
    secret: Secret,
    ...(creates && { saveAs: Type.Optional(SaveAs) }),
  })
  return setSchemaTitle(toPascalCase(`${id}-request`), request)
}

function defineRollResult({ id, schemas, creates, target }: Roll): TObject {
  return defineExplainable(`${id}-result`, {
    ...schemas.result.properties,
    dice: Type.Array(Die),
    unusedRolls: Type.Optional(UnusedRolls),
    rulings: RulingIds,
    card: Type.Optional(describeSchema(Card, 'With `includeCard=true`.')),
    seed: Type.Optional(Type.String({ description: 'Outside a campaign: replays these dice.' })),
    seq: Type.Optional(describeSchema(Counter, 'In a campaign: the event that logs this roll.')),
    summary: Type.Optional(
      Type.String({ description: 'In a campaign: who tried to make what, and how it went.' }),
    ),
    ...((creates || target) && {
      construct: Type.Optional(
        describeSchema(ConstructRecord, 'What `saveAs` saved, or the `construct` afterwards.'),
      ),
    }),
  })
}

function buildRollCard(roll: Roll, request: RollRequest, result: RollResult): Card {
  const subtitle = result.summary ?? roll.formatSummary(request, result, 'Someone')
  const card = { ...roll.buildCard(result), subtitle }
  const sections = [...card.sections, ...buildDiceSections(result.dice)]
  if (result.sheet && !roll.isSheetUnused?.(result)) {
    const { title, fields } = getKind(result.sheet).buildCard(result.sheet)
    const sheetFields = fields.map(({ name, value, figure }) =>
      buildField(name, value, figure && `sheet.${figure}`),
    )
    sections.push({ title, fields: sheetFields })
  }
  return { ...card, sections }
}

export function registerRollRoute(app: App, { executor }: Application, roll: Roll): void {
  const command = createRollCommand(roll)
  app.post(
    `/v1/${roll.path}`,
    {
      config: { ...configureCommandRoute(command), access: 'roller' },
      schema: {
        operationId: `roll${toPascalCase(roll.id)}`,
        tags: ['Rolls'],
        summary: roll.name,
        description: roll.description,
        querystring: RollQuery,
        body: attachExample(defineRollRequest(roll), roll.example),
        response: {
          200: defineRenderableResponse('The roll, whatever its outcome.', defineRollResult(roll)),
          ...((roll.creates || roll.crafting) && defineErrorResponses(409)),
        },
      },
    },
    ({ body, query: { explain, format, includeCard }, authContext }, reply) => {
      const request: RollRequest = body
      function renderRoll(result: RollResult): object | string {
        const buildCard = (): Card => buildRollCard(roll, request, result)
        const json = includeCard ? { ...result, card: buildCard() } : result
        return renderResult(reply, format, json, () =>
          addBreakdownSection(buildCard(), result.breakdown),
        )
      }
      return authContext?.campaignId
        ? executeCommand(executor, reply, command, { request, explain }).then(renderRoll)
        : renderRoll(rollWithoutCampaign(roll, { request, explain }))
    },
  )
}
