import type { JSX } from 'preact'
import { readBody, toRequestBody, type Schemas } from '../api/client.ts'
import { getRequestBody } from '../api/openapi.tsx'
import { useRules } from '../api/queries.ts'
import { useQuery } from '../api/use-query.ts'
import { CrafterField } from '../builder/crafter-choice.tsx'
import { listDesignChoices } from '../builder/design-choices.ts'
import { buildRollLink } from '../builder/design-link.ts'
import { AdeptSkillFields } from '../builder/roll-forms.tsx'
import type { Kind } from '../catalog.ts'
import { formatLabel, formatPercent, formatShortDuration } from '../format.ts'
import { buildEnumChoices } from '../forms/choices.ts'
import { FieldGroup, RemainingFields } from '../forms/field-groups.tsx'
import { NumberField, SelectField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { appendPointer, getOwnProperty, isObject, type JsonObject } from '../json.ts'
import { PlanList, type PlanItem } from './plan-list.tsx'
import { usePlanDraft } from './use-plan-draft.ts'

const PATH = '/v1/plans/binder-golem'
const EXAMPLE = { ranks: { wood: 8, stone: 5 }, silver: 2000, days: 30 }
const LISTED_STATS = ['PS', 'MD', 'AG', 'EN', 'FT', 'NA']
const ALL_STATS = [...LISTED_STATS, 'MA', 'WP', 'PC', 'PB', 'TMR']

type Plan = Schemas['BinderGolemPlan']['items'][number]

function buildPlanItem(plan: Plan, { adept, crafter, sortBy }: JsonObject): PlanItem {
  const { design, stats, expected } = plan
  const extraMaterialsPercent = plan.extraMaterialsPercent || undefined
  const materialsSuffix = extraMaterialsPercent ? `, ${extraMaterialsPercent}% extra materials` : ''
  const options = { extraMaterialsPercent, adept, crafter }
  return {
    title: `${formatLabel(design.type)}, ${design.height} ft${materialsSuffix}`,
    href: buildRollLink('binder-golem', design, { id: 'binder-golem-ritual', options }),
    stats: Object.entries(stats)
      .filter(([name]) => name === sortBy || LISTED_STATS.includes(name))
      .map(([name, value]) => `${name} ${value}`),
    figures: [
      ['Chance', formatPercent(plan.successProbability)],
      ['Within budget', formatPercent(plan.probabilityWithinBudget)],
      ['Expected cost', expected.cost.text],
      ['Expected time', formatShortDuration(expected.time)],
    ],
  }
}

function RankFields({ kind, ranks }: { kind: Kind; ranks: unknown }): JSX.Element {
  const types = listDesignChoices(kind, useRules(kind.system), {})['/type'] ?? []
  const names = new Map(types.map(({ value, name }) => [String(value), name]))
  // A type that house rules no longer have keeps its field until it is cleared.
  const ids = new Set([...names.keys(), ...Object.keys(isObject(ranks) ? ranks : {})])
  return (
    <fieldset class="fields scores ranks">
      <legend>Rank in each ritual that the adept knows</legend>
      {[...ids].map((id) => (
        <NumberField key={id} pointer={appendPointer('/ranks', id)} label={names.get(id)} />
      ))}
    </fieldset>
  )
}

export function BinderGolemPlanner({ kind }: { kind: Kind }): JSX.Element {
  const { api } = useSession()
  const { draft, crafterChoice } = usePlanDraft(kind, EXAMPLE)
  const { crafter, isLoaded } = crafterChoice
  const request = draft.value
  const hasCrafterRanks = !!getOwnProperty(crafter, 'ranks')
  const isReady = isLoaded && (hasCrafterRanks || request.ranks !== undefined)
  const plans = useQuery(async () => {
    if (!isReady) return undefined
    const { items, ...rest } = await readBody(api.POST(PATH, { body: toRequestBody(request) }))
    return { ...rest, items: items.map((plan) => buildPlanItem(plan, request)) }
  }, [request, isReady])

  return (
    <div class="split">
      <section class="panel" aria-label="Limits">
        <Form draft={draft} previewError={plans.error}>
          <CrafterField choice={crafterChoice} />
          {!hasCrafterRanks && <RankFields kind={kind} ranks={request.ranks} />}
          <div class="fields scores budget">
            <NumberField
              pointer="/silver"
              label="Silver (sp)"
              placeholder={crafter ? 'All' : 'Any'}
            />
            <NumberField pointer="/days" placeholder="Any" />
            <SelectField
              pointer="/sortBy"
              label="Best by"
              choices={buildEnumChoices(ALL_STATS.slice(1))}
              emptyName="PS"
            />
          </div>
          {!getOwnProperty(crafter, 'skills') && (
            <FieldGroup pointer="/adept" title="The adept’s skills">
              <AdeptSkillFields />
            </FieldGroup>
          )}
          <FieldGroup pointer="/minimum" title="Minimums">
            <div class="fields scores">
              {ALL_STATS.map((name) => (
                <NumberField key={name} pointer={`/minimum/${name}`} />
              ))}
            </div>
          </FieldGroup>
          <RemainingFields
            pointer=""
            selectSchema={() => getRequestBody(PATH).schema}
            omittedNames={['crafter', 'ranks', 'silver', 'days', 'sortBy', 'adept', 'minimum']}
          />
        </Form>
      </section>
      <PlanList
        noun="golem"
        plans={plans}
        prompt="The plans need a rank in at least one ritual, and valid limits."
      />
    </div>
  )
}
