import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { getSystemName, listKinds, type Kind } from '../catalog.ts'
import { useDraft } from '../forms/draft.ts'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useSession } from '../identity/session.ts'
import { isEqual } from '../json.ts'
import { buildHref, type Route } from '../route.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Tabs } from '../ui/tabs.tsx'
import { useCrafterChoice } from './crafter-choice.tsx'
import { DesignFields } from './design-fields.tsx'
import { useDesignDraft } from './drafts.ts'
import { LinkedDesign } from './linked-design.tsx'
import { RollPanel } from './roll-panel.tsx'
import { SavePanel } from './save-panel.tsx'
import { SheetPanel, SheetSummary } from './sheet-panel.tsx'
import { useSheet } from './use-sheet.ts'

export function BuilderView({ route }: { route: Route }): JSX.Element {
  const kinds = listKinds()
  const lastKindId = useDraft('builder-kind', kinds[0]!.id, 'tab')
  const findKind = (kindId?: string): Kind | undefined => kinds.find(({ id }) => id === kindId)
  const kind = findKind(route.segments[0]) ?? findKind(lastKindId.value) ?? kinds[0]!
  useEffect(() => lastKindId.setValue(kind.id), [kind])
  return (
    <div class="builder">
      <div class="heading">
        <h1>Builder</h1>
        <Tabs
          label="Kinds"
          variant="pills"
          tabs={kinds.map(({ id, name }) => ({ name, href: buildHref(`build/${id}`) }))}
          currentHref={buildHref(`build/${kind.id}`)}
        />
      </div>
      <KindBuilder key={kind.id} kind={kind} route={route} />
    </div>
  )
}

function KindBuilder({ kind, route }: { kind: Kind; route: Route }): JSX.Element {
  const { campaignId } = useSession()
  const { canPlay } = usePermissions()
  const design = useDesignDraft(kind)
  const sheet = useSheet(kind, design.value)
  const crafterChoice = useCrafterChoice(kind)

  const mustRoll = crafterChoice.isRequired && kind.rolls.some(({ canSave }) => canSave)
  const offersSave = !campaignId || (canPlay && !mustRoll)
  const buildTabHref = (id: string): string => buildHref(`build/${kind.id}/${id}`)
  const designTab = { name: 'Design', href: buildHref(`build/${kind.id}`) }
  const saveTab = { name: 'Save', href: buildTabHref('save') }
  const rollTabs = kind.rolls.map(({ id, name }) => ({ name, href: buildTabHref(id) }))
  const roll = kind.rolls.find(({ id }) => id === route.segments[1])
  const isSaveTab = offersSave && route.segments[1] === 'save'
  const isDesignTab = !roll && !isSaveTab
  const panelProps = { kind, design, sheet, crafterChoice }

  async function resetDesign(): Promise<void> {
    const message = 'The example will replace your design.'
    await requireConfirmation({ title: 'Start again?', message, confirmLabel: 'Start again' })
    design.reset()
  }

  return (
    <>
      <LinkedDesign kind={kind} roll={roll} route={route} />
      <Tabs
        label={kind.name}
        tabs={[designTab, ...rollTabs, ...(offersSave ? [saveTab] : [])]}
        currentHref={roll ? buildTabHref(roll.id) : (isSaveTab ? saveTab : designTab).href}
      />
      <div class="split">
        <section class={`panel design ${isDesignTab ? '' : 'secondary'}`} aria-label="Design">
          <SheetSummary sheet={sheet} />
          <p class="hint">Rules: {getSystemName(kind.system)}</p>
          <Form draft={design} previewError={sheet.error}>
            <DesignFields kind={kind} pointer="" />
          </Form>
          {!isEqual(design.value, kind.example) && (
            <CommandButton onPress={resetDesign}>Start again</CommandButton>
          )}
        </section>
        {isDesignTab && <SheetPanel {...panelProps} />}
        {roll && <RollPanel key={roll.id} roll={roll} {...panelProps} />}
        {isSaveTab && <SavePanel {...panelProps} />}
      </div>
    </>
  )
}
