import type { JSX } from 'preact'
import { isActionAvailable } from '../../client/index.ts'
import type { Construct } from '../api/entities.ts'
import { sortByName } from '../board/sort.ts'
import { getKind } from '../catalog.ts'
import { buildEntityChoices, type Choice } from '../forms/choices.ts'
import { useField, useForm } from '../forms/context.ts'
import { CheckboxField, NumberField, SelectField } from '../forms/fields.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { getAtPointer } from '../json.ts'
import { useConstructs } from '../live/hooks.ts'
import { Disclosure } from '../ui/disclosure.tsx'
import { getTargetFigurePointer, SAVED_TARGET_POINTER } from './attack-request.ts'
import type { FieldSetProps } from './field-set-props.ts'
import { findAction } from './offered-actions.ts'

function useTargetChoices(members: Construct[]): Choice[] {
  const { system } = getKind(members[0]!.kind)
  const memberIds = new Set(members.map(({ id }) => id))
  const targets = [...useConstructs().values()].filter((construct) => {
    const damage = findAction(construct, 'damage')
    const isOpponent = !memberIds.has(construct.id) && getKind(construct.kind).system === system
    return isOpponent && damage && isActionAvailable(damage, construct)
  })
  return buildEntityChoices(sortByName(targets))
}

function SituationsField({ choices }: { choices: Choice[] }): JSX.Element {
  const { value, setValue, errorText } = useField({ pointer: '/situations' })
  const selectedValues = new Set<unknown>(Array.isArray(value) ? value : [])
  const selectedNames = choices.flatMap((each) => (selectedValues.has(each.value) ? each.name : []))
  function toggleSituation(situation: unknown): void {
    const situations = [...selectedValues.symmetricDifference(new Set([situation]))]
    setValue(situations.length > 0 ? situations : undefined)
  }
  return (
    <div class="situations">
      <Disclosure title={`Situation: ${selectedNames.join(', ') || 'ordinary'}`}>
        <div class="pills">
          {choices.map((choice) => (
            <button
              key={choice.name}
              type="button"
              data-repeatable
              aria-pressed={selectedValues.has(choice.value)}
              onClick={() => toggleSituation(choice.value)}
            >
              {choice.name}
            </button>
          ))}
        </div>
      </Disclosure>
      {errorText && (
        <p class="error" role="alert">
          {errorText}
        </p>
      )}
    </div>
  )
}

export function AttackFields({ action, members, choices, hasField }: FieldSetProps): JSX.Element {
  const { value } = useForm()
  const { canSendGmFields } = usePermissions()
  const targets = useTargetChoices(members)
  const targetId = getAtPointer(value, SAVED_TARGET_POINTER)
  const figurePointer = getTargetFigurePointer(action)
  const hasMagicalDefence = ['/situations', '/target/magicalDefence'].some(
    (pointer) => getAtPointer(value, pointer) !== undefined,
  )
  if (targetId && !targets.some((target) => target.value === targetId))
    targets.unshift({ value: targetId, name: 'No longer a target' })
  return (
    <>
      <SelectField
        pointer="/weapon"
        choices={choices['/weapon'] ?? []}
        emptyName={action.choices['/weapon']?.default}
        autofocus
      />
      {targets.length > 0 && (
        <SelectField
          pointer={SAVED_TARGET_POINTER}
          label="Target"
          choices={targets}
          emptyName="Other"
        />
      )}
      {!targetId && <NumberField pointer={figurePointer} />}
      {canSendGmFields && <NumberField pointer="/modifier" inputMode="text" placeholder="0" />}
      {!targetId && hasField('/target/immuneToCriticals') && (
        <CheckboxField pointer="/target/immuneToCriticals" />
      )}
      <SituationsField choices={choices['/situations'] ?? []} />
      {!targetId && hasMagicalDefence && hasField('/target/magicalDefence') && (
        <NumberField
          pointer="/target/magicalDefence"
          hint="The part of its defence that remains if it is stunned or incapacitated."
          placeholder="0"
        />
      )}
    </>
  )
}
