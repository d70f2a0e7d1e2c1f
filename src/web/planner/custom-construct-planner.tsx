import type { JSX } from 'preact'
import { readBody, toRequestBody, type Schemas } from '../api/client.ts'
import { getRequestBody } from '../api/openapi.tsx'
import { useRules } from '../api/queries.ts'
import { useQuery } from '../api/use-query.ts'
import { CrafterField } from '../builder/crafter-choice.tsx'
import { listDesignChoices } from '../builder/design-choices.ts'
import { buildDesignLink } from '../builder/design-link.ts'
import type { Kind } from '../catalog.ts'
import { formatAmount, formatLabel } from '../format.ts'
import { RemainingFields } from '../forms/field-groups.tsx'
import { NumberField, SelectField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useSession } from '../identity/session.ts'
import { getAtPointer } from '../json.ts'
import { PlanList, type PlanItem } from './plan-list.tsx'
import { usePlanDraft } from './use-plan-draft.ts'

const PATH = '/v1/plans/custom-construct'
const EXAMPLE = { gold: 500 }

function buildPlanItem(plan: Schemas['CustomConstructPlan']['items'][number]): PlanItem {
  const { design, madeOf, armorClass, slam, weightLb } = plan
  return {
    title: `${formatLabel(design.size)}, ${madeOf}`,
    href: buildDesignLink('custom-construct', design),
    stats: [`AC ${armorClass.normal}`, `Slam ${slam.damage}`, `${formatAmount(weightLb)} lb`],
    figures: [
      ['Hit points', String(plan.hitPoints)],
      ['Hardness', String(plan.hardness)],
      ['Cost', plan.cost.text],
    ],
  }
}

export function CustomConstructPlanner({ kind }: { kind: Kind }): JSX.Element {
  const { api } = useSession()
  const { draft, crafterChoice } = usePlanDraft(kind, EXAMPLE)
  const { crafter, isLoaded } = crafterChoice
  const choices = listDesignChoices(kind, useRules(kind.system), {})
  const plans = useQuery(async () => {
    if (!isLoaded) return undefined
    const { items, ...rest } = await readBody(api.POST(PATH, { body: toRequestBody(draft.value) }))
    return { ...rest, items: items.map(buildPlanItem) }
  }, [draft.value, isLoaded])

  return (
    <div class="split">
      <section class="panel" aria-label="Limits">
        <Form draft={draft} previewError={plans.error}>
          <CrafterField choice={crafterChoice} />
          {getAtPointer(crafter, '/state/gold') === undefined && (
            <NumberField pointer="/gold" label="Gold (gp)" placeholder="Any" />
          )}
          <SelectField
            pointer="/sortBy"
            label="Best by"
            choices={[{ value: 'hardness', name: 'Hardness' }]}
            emptyName="Hit points"
          />
          <NumberField pointer="/minimum/hitPoints" label="Minimum HP" />
          <NumberField pointer="/minimum/hardness" label="Minimum hardness" />
          <RemainingFields
            pointer=""
            selectSchema={() => getRequestBody(PATH).schema}
            omittedNames={['crafter', 'gold', 'sortBy', 'minimum']}
            choices={{ '/sizes/*': choices['/size']!, '/materials/*': choices['/material']! }}
          />
        </Form>
      </section>
      <PlanList noun="construct" plans={plans} prompt="The plans need valid limits." />
    </div>
  )
}
