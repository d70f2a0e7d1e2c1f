import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Schemas } from '../api/client.ts'
import { Breakdown } from './breakdown.tsx'

const MAX_SHORT_VALUE_LENGTH = 4

interface FieldListProps {
  fields: Schemas['CardField'][]
  breakdown?: Schemas['Breakdown']
  variant: 'figures' | 'rows' | 'group'
  /** Distinguishes fields that several lists have, such as each weapon's damage. */
  groupTitle?: string
}

/** A number that has a breakdown opens it. */
export function FieldList(props: FieldListProps): JSX.Element {
  const { fields, breakdown = {}, variant, groupTitle } = props
  // Stores the key rather than the field, so that an open breakdown follows a live change.
  const [openFigure, setOpenFigure] = useState<string>()
  const openField = fields.find(({ figure }) => figure && figure === openFigure)
  const formatName = (name: string): string =>
    groupTitle ? `${groupTitle}, ${name.toLowerCase()}` : name

  return (
    <>
      <dl class={variant}>
        {fields.map(({ name, value, figure = '' }) => (
          <div key={name} class={value.length > MAX_SHORT_VALUE_LENGTH ? 'long' : ''}>
            <dt>{name}</dt>
            <dd>
              {breakdown[figure]?.length ? (
                <button
                  type="button"
                  aria-label={`${formatName(name)} ${value}`}
                  onClick={() => setOpenFigure(figure)}
                >
                  {value}
                </button>
              ) : (
                value
              )}
            </dd>
          </div>
        ))}
      </dl>
      {openField && (
        <Breakdown
          title={formatName(openField.name)}
          field={openField}
          steps={breakdown[openFigure!] ?? []}
          onClose={() => setOpenFigure(undefined)}
        />
      )}
    </>
  )
}

interface SectionProps {
  section: Schemas['CardSection']
  breakdown?: Schemas['Breakdown']
}

function Section({ section, breakdown }: SectionProps): JSX.Element | undefined {
  const { title, fields = [], lines = [], groups } = section
  if (fields.length + lines.length === 0) return undefined
  return (
    <section>
      <h3>{title}</h3>
      {fields.length > 0 && <FieldList fields={fields} breakdown={breakdown} variant="rows" />}
      {groups?.map((group, index) => (
        <div key={index}>
          <h4>{group.title}</h4>
          <FieldList
            fields={group.fields}
            breakdown={breakdown}
            variant="group"
            groupTitle={group.title}
          />
        </div>
      )) ?? lines.map((line, index) => <p key={index}>{line}</p>)}
    </section>
  )
}

interface Props {
  card: Schemas['Card']
  breakdown?: Schemas['Breakdown']
}

/** Any sheet, roll or construct. */
export function Card({ card, breakdown }: Props): JSX.Element {
  return (
    <article class="sheet">
      <h2>{card.title}</h2>
      <p class="subtitle">{card.subtitle}</p>
      <FieldList fields={card.fields} breakdown={breakdown} variant="figures" />
      <div class="sections">
        {card.sections.map((section) => (
          <Section key={section.title} section={section} breakdown={breakdown} />
        ))}
      </div>
    </article>
  )
}
