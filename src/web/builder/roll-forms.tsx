import type { JSX } from 'preact'
import { getSchema, resolveSchema } from '../api/openapi.tsx'
import { buildEnumChoices } from '../forms/choices.ts'
import { DurationField } from '../forms/duration-field.tsx'
import { FieldGroup, GmField, RemainingFields } from '../forms/field-groups.tsx'
import { CheckboxField, NumberField, SelectField, TextField } from '../forms/fields.tsx'
import type { RollForm } from './form-types.ts'

function ModifierField(): JSX.Element {
  return (
    <GmField pointer="/modifier">
      <NumberField pointer="/modifier" label="GM’s modifier" inputMode="text" placeholder="0" />
    </GmField>
  )
}

export function AdeptSkillFields(): JSX.Element {
  return (
    <>
      <NumberField pointer="/adept/mechanician" label="Mechanician rank" />
      <NumberField pointer="/adept/philosopher" label="Philosopher rank" />
    </>
  )
}

const AdeptNameField = (): JSX.Element => (
  <TextField pointer="/adept/name" label="Adept’s name" isWide />
)

export const binderRitualForm: RollForm = {
  names: ['extraMaterialsPercent', 'modifier', 'adept'],
  personProperty: 'adept',
  Fields: ({ hasCrafter }) => (
    <>
      <NumberField pointer="/extraMaterialsPercent" placeholder="0" />
      <ModifierField />
      {!hasCrafter && (
        <FieldGroup pointer="/adept" title="The adept">
          <AdeptNameField />
          <AdeptSkillFields />
        </FieldGroup>
      )}
    </>
  ),
}

/** `requestName` is given for a spell that reads more of the adept than their MA and skills. */
function createSpellForm(requestName?: string): RollForm {
  return {
    names: ['spellRank', 'mana', 'modifier', 'preparation', 'adept'],
    personProperty: 'adept',
    Fields: ({ hasCrafter }) => (
      <>
        <NumberField pointer="/spellRank" placeholder={hasCrafter ? 'The crafter’s' : '0'} />
        <SelectField
          pointer="/mana"
          choices={buildEnumChoices(['high', 'low'])}
          emptyName="Normal"
        />
        <DurationField pointer="/preparation" defaultUnit="hours" />
        <ModifierField />
        {!hasCrafter && (
          <FieldGroup pointer="/adept" title="The adept">
            <AdeptNameField />
            <NumberField pointer="/adept/MA" label="Magical Aptitude" isWide />
            <AdeptSkillFields />
            {requestName && (
              <RemainingFields
                pointer="/adept"
                title="Mind and abilities"
                selectSchema={() => resolveSchema(getSchema(requestName).properties!.adept!)}
                omittedNames={['name', 'MA', 'mechanician', 'philosopher']}
              />
            )}
          </FieldGroup>
        )}
      </>
    ),
  }
}

export const instantGolemForm = createSpellForm()
export const possessGolemForm = createSpellForm('PossessGolemSpellRequest')

export const fleshRitualForm: RollForm = {
  names: ['adept', 'assistant'],
  personProperty: 'adept',
  Fields: ({ hasCrafter }) => (
    <>
      {!hasCrafter && <AdeptNameField />}
      <FieldGroup pointer="/assistant" title="The assistant">
        <TextField pointer="/assistant/name" label="Assistant’s name" isWide />
        <SelectField
          pointer="/assistant/skill"
          choices={buildEnumChoices(['taxidermist', 'undertaker'])}
          emptyName="Either"
        />
        <NumberField pointer="/assistant/rank" label="Assistant’s rank" />
      </FieldGroup>
    </>
  ),
}

export const animationForm: RollForm = {
  names: ['baseChance', 'modifier', 'animator'],
  personProperty: 'animator',
  Fields: ({ hasCrafter }) => (
    <>
      <GmField pointer="/baseChance">
        <NumberField pointer="/baseChance" hint="Unless the house rules set it." />
      </GmField>
      <ModifierField />
      {!hasCrafter && (
        <FieldGroup pointer="/animator" title="The animator">
          <TextField pointer="/animator/name" label="Animator’s name" isWide />
          <NumberField pointer="/animator/level" />
          <NumberField pointer="/animator/intellect" />
          <CheckboxField pointer="/animator/spiritClass" label="Of a Spirit class" />
          <NumberField
            pointer="/animator/castModifier"
            inputMode="text"
            hint="Only for a Spirit class."
          />
        </FieldGroup>
      )}
    </>
  ),
}
