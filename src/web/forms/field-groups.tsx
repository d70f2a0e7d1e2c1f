/** The containers that the custom forms of designs, rolls and plans share. */
import type { ComponentChildren, JSX } from 'preact'
import { useState } from 'preact/hooks'
import { omitProperties, type Schema } from '../api/openapi.tsx'
import { useForm } from '../forms/context.ts'
import { usePermissions } from '../identity/permissions.ts'
import { getArrayAt, getAtPointer, getObjectAt, isWithinPointer, parsePointer } from '../json.ts'
import { CloseButton } from '../ui/close-button.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import type { SchemaOptions } from './schema-context.ts'
import { LazySchemaFields } from './schema-fields.tsx'

interface GroupProps {
  pointer: string
  children: ComponentChildren
}

/** A player gets a GM's field only if a link or a guest's draft has set it, so as to clear it. */
export function GmField({ pointer, children }: GroupProps): JSX.Element | undefined {
  const { canSendGmFields } = usePermissions()
  const isSet = getAtPointer(useForm().value, pointer) !== undefined
  return canSendGmFields || isSet ? <>{children}</> : undefined
}

/** Opens by itself when a link or a draft has filled in the object at `pointer`. */
export function FieldGroup(props: GroupProps & { title: string }): JSX.Element {
  const isSet = getAtPointer(useForm().value, props.pointer) !== undefined
  return (
    <Disclosure title={props.title} shouldOpen={isSet}>
      <div class="fields">{props.children}</div>
    </Disclosure>
  )
}

/** Adds the length of the list at `pointer` to the title of the disclosure that hides it. */
export function useListTitle(title: string, pointer: string): string {
  const items = getAtPointer(useForm().value, pointer)
  return Array.isArray(items) ? `${title} (${items.length})` : title
}

interface ItemListProps {
  pointer: string
  /** In lower case, such as `weapon`. */
  noun: string
  newItem?: object
  /** Puts each item in a disclosure that has this title. */
  formatTitle?: (item: unknown) => string
  renderItem: (itemPointer: string) => ComponentChildren
}

export function ItemList(props: ItemListProps): JSX.Element {
  const { pointer, noun, newItem = {}, formatTitle, renderItem } = props
  const form = useForm()
  const [addedIndex, setAddedIndex] = useState<number>()
  const items = getArrayAt(form.value, pointer)

  function setItems(newItems: unknown[], newIndex?: number): void {
    form.setFieldValue(pointer, newItems.length > 0 ? newItems : undefined)
    setAddedIndex(newIndex)
  }

  function renderContents(item: unknown, index: number): JSX.Element {
    const fields = <div class="fields">{renderItem(`${pointer}/${index}`)}</div>
    if (!formatTitle) return fields
    return (
      <Disclosure title={formatTitle(item)} shouldOpen={index === addedIndex}>
        {fields}
      </Disclosure>
    )
  }

  return (
    <>
      {items.map((item, index) => (
        <div key={index} class="removable" role="group" aria-label={`${noun} ${index + 1}`}>
          {renderContents(item, index)}
          <CloseButton
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => setItems(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <button type="button" onClick={() => setItems([...items, newItem], items.length)}>
        Add {noun}
      </button>
    </>
  )
}

interface RemainingFieldsProps extends SchemaOptions {
  pointer: string
  title?: string
  /** Called once the OpenAPI document has loaded. */
  selectSchema: () => Schema
  /** The properties that have a custom field, or must not be offered. */
  omittedNames: string[]
  /** For a form that has no custom field: the properties to show outside any disclosure. */
  primaryNames?: string[]
}

/**
 * Renders the rare properties from their schema, in a disclosure that loads it only when it is
 * opened.
 */
export function RemainingFields(props: RemainingFieldsProps): JSX.Element {
  const { pointer, selectSchema, omittedNames, title = 'More options' } = props
  const form = useForm()
  const isRemaining = (name?: string): boolean => !!name && !omittedNames.includes(name)
  const setCount = Object.keys(getObjectAt(form.value, pointer)).filter(isRemaining).length
  const hasError = form.errors.some(
    (error) =>
      isWithinPointer(error.pointer, pointer) &&
      isRemaining(parsePointer(error.pointer.slice(pointer.length))[0]),
  )
  const fields = (
    <LazySchemaFields
      {...props}
      selectSchema={() => omitProperties(selectSchema(), omittedNames)}
    />
  )
  if (props.primaryNames) return fields
  return (
    <Disclosure
      title={setCount > 0 ? `${title} (${setCount} set)` : title}
      isLazy
      shouldOpen={hasError}
    >
      <div class="fields">{fields}</div>
    </Disclosure>
  )
}
