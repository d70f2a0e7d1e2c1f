import type { JSX } from 'preact'
import { readBody, toRequestBody, type Schemas } from '../api/client.ts'
import { isUnmasked, type Construct } from '../api/entities.ts'
import { useQuery, type Query } from '../api/use-query.ts'
import { formatAmount, formatLabel, formatPercent } from '../format.ts'
import { useCampaignSession } from '../identity/session.ts'
import { getAtPointer, type JsonObject } from '../json.ts'
import { useConstructs } from '../live/hooks.ts'
import { StepList } from '../ui/breakdown.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { SAVED_TARGET_POINTER } from './attack-request.ts'

/** The odds, or the reason that there are none. */
type OddsPreview = Schemas['AttackOdds'] | string

/** `input` is undefined until the attack has a target. */
export function useAttackOdds(members: Construct[], input?: JsonObject): Query<OddsPreview> {
  const { api, path } = useCampaignSession()
  const target = useConstructs().get(String(getAtPointer(input, SAVED_TARGET_POINTER)))
  const isTargetMasked = !!target && !isUnmasked(target)
  const request = input && { ...input, type: 'attack', rolls: undefined }

  async function loadOdds(): Promise<OddsPreview> {
    if (members.length > 1) return 'Each construct rolls its own attack.'
    if (!request) return 'Give a target to see the odds.'
    if (isTargetMasked) return 'Only the GM knows the odds against this target.'
    const params = { path: { ...path, constructId: members[0]!.id } }
    const body = toRequestBody(request)
    return readBody(api.POST('/v1/campaigns/{id}/constructs/{constructId}/odds', { params, body }))
  }

  return useQuery(loadOdds, [request, isTargetMasked, members.length])
}

function OddsDetails({ odds }: { odds: Schemas['AttackOdds'] }): JSX.Element {
  const { chance, expectedDamage, outcomes, modifiers } = odds
  const damageText = expectedDamage === null ? '' : ` · mean damage ${formatAmount(expectedDamage)}`
  return (
    <Disclosure title={`Chance ${chance}%${damageText}`}>
      <ul class="chips">
        {Object.entries(outcomes).map(([outcome, probability]) => (
          <li key={outcome}>
            {formatLabel(outcome)} {formatPercent(probability)}
          </li>
        ))}
      </ul>
      {'bonus' in odds && <h3>Attack bonus</h3>}
      <StepList steps={modifiers} />
      {'armorClassModifiers' in odds && (
        <>
          <h3>Armour class</h3>
          <StepList steps={odds.armorClassModifiers} />
        </>
      )}
    </Disclosure>
  )
}

export function AttackOdds({ query }: { query: Query<OddsPreview> }): JSX.Element {
  const preview = query.error ? 'No odds for this attack.' : query.data
  return (
    <div class="attack-odds" aria-live="polite" aria-busy={query.isStale && !query.error}>
      {typeof preview === 'object' ? <OddsDetails odds={preview} /> : <p>{preview}</p>}
    </div>
  )
}
