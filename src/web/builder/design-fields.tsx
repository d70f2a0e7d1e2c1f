import type { JSX } from 'preact'
import { getRequestBody } from '../api/openapi.tsx'
import { useRules } from '../api/queries.ts'
import type { Kind } from '../catalog.ts'
import { FormContext, useForm } from '../forms/context.ts'
import { RemainingFields } from '../forms/field-groups.tsx'
import { getObjectAt, parsePointer, setAtPointer } from '../json.ts'
import { listDesignChoices } from './design-choices.ts'
import { DESIGN_FORMS } from './form-catalog.ts'

interface Props {
  kind: Kind
  /** Where the design is in the value of the enclosing `Form`. */
  pointer: string
}

export function DesignFields({ kind, pointer }: Props): JSX.Element {
  const form = useForm()
  const rules = useRules(kind.system)
  const { Fields, names, adjustDesign } = DESIGN_FORMS[kind.id] ?? {}
  const design = getObjectAt(form.value, pointer)
  const choices = listDesignChoices(kind, rules, design)
  const choicesByFormPointer = Object.entries(choices).map(([key, list]) => [pointer + key, list])

  function setFieldValue(fieldPointer: string, fieldValue: unknown): void {
    const pointerInDesign = fieldPointer.slice(pointer.length)
    const edited = setAtPointer(design, pointerInDesign, fieldValue)
    const editedName = parsePointer(pointerInDesign)[0]!
    const adjusted = adjustDesign?.(edited, editedName, listDesignChoices(kind, rules, edited))
    form.setFieldValue(pointer, adjusted ?? edited)
  }

  return (
    <FormContext.Provider value={{ ...form, setFieldValue }}>
      {Fields && <Fields pointer={pointer} choices={choices} />}
      <RemainingFields
        pointer={pointer}
        selectSchema={() => getRequestBody(`/v1/stats/${kind.id}`).schema}
        omittedNames={names ?? []}
        primaryNames={names ? undefined : kind.layout.primaryDesignFields}
        choices={Object.fromEntries(choicesByFormPointer)}
      />
    </FormContext.Provider>
  )
}
