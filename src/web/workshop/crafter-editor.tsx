import type { JSX } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { readBody, readTaggedBody, type Schemas } from '../api/client.ts'
import type { Crafter } from '../api/entities.ts'
import { listSystems } from '../catalog.ts'
import { buildEntityChoices } from '../forms/choices.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useDraft } from '../forms/draft.ts'
import { useEdits } from '../forms/edits.tsx'
import { SelectField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { createMergePatch, type JsonObject } from '../json.ts'
import { pushRoute } from '../route.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { CrafterFields } from './crafter-fields.tsx'
import { buildCraftersHref } from './crafters-href.ts'
import { OPEN_STATUSES, useProjects } from './use-projects.ts'

type CrafterDraft = Schemas['CrafterDraft']

const CRAFTER_PATH = '/v1/campaigns/{id}/crafters/{crafterId}'

function NewCrafterForm(): JSX.Element {
  const { api, path } = useCampaignSession()
  const selection = useDraft<Pick<Crafter, 'system'>>('new-crafter', { system: 'dragonquest' })
  const { system } = selection.value
  // Each system has its own draft, because the service rejects the figures of another.
  const draft = useDraft<CrafterDraft>(`new-crafter:${system}`, { system, name: '' })

  async function createCrafter(body: CrafterDraft): Promise<void> {
    await readBody(api.POST('/v1/campaigns/{id}/crafters', { params: { path }, body }))
    pushRoute(buildCraftersHref())
  }

  return (
    <>
      <h2>New crafter</h2>
      <Form draft={selection}>
        <SelectField pointer="/system" choices={buildEntityChoices(listSystems())} isWide />
      </Form>
      <Form key={system} draft={draft} onSubmit={createCrafter} submitLabel="Add the crafter">
        <CrafterFields systemId={system} />
      </Form>
    </>
  )
}

function DeleteButton({ crafter }: { crafter: Crafter }): JSX.Element | undefined {
  const { api, path } = useCampaignSession()
  const openProjects = useProjects({ crafter: crafter.id, status: OPEN_STATUSES, limit: 1 }).data

  async function deleteCrafter(): Promise<void> {
    await requireConfirmation({
      title: `Delete ${crafter.name}?`,
      message: 'The constructs that this crafter made stay. You can undo this in History.',
      confirmLabel: 'Delete',
    })
    await readBody(
      api.DELETE(CRAFTER_PATH, { params: { path: { ...path, crafterId: crafter.id } } }),
    )
    pushRoute(buildCraftersHref())
  }

  if (!openProjects) return undefined
  if (openProjects.length > 0)
    return <small class="hint">To delete this crafter, cancel its open projects.</small>
  return (
    <CommandButton class="danger" onPress={deleteCrafter}>
      Delete
    </CommandButton>
  )
}

function SavedCrafterForm({ crafter }: { crafter: Crafter }): JSX.Element {
  const { api, path } = useCampaignSession()
  const edits = useEdits(`crafter:${crafter.id}`, crafter)
  const params = { path: { ...path, crafterId: crafter.id } }

  function writePatch(patch: JsonObject, etag: string): Promise<unknown> {
    // The service stops tracking a stock that is null, and rejects a null `state`.
    const body =
      patch.state === null ? { ...patch, state: createMergePatch(crafter.state, {}) } : patch
    const header = { 'If-Match': etag }
    return readBody(api.PATCH(CRAFTER_PATH, { params: { ...params, header }, body }))
  }

  async function saveCrafter(): Promise<void> {
    await edits.save({
      read: () => readTaggedBody(api.GET(CRAFTER_PATH, { params })),
      write: writePatch,
    })
    pushRoute(buildCraftersHref())
  }

  return (
    <>
      <h2>Edit {crafter.name}</h2>
      <Form
        draft={edits}
        onSubmit={saveCrafter}
        submitLabel="Save"
        buttons={
          <>
            <DiscardButton edits={edits} />
            <DeleteButton crafter={crafter} />
          </>
        }
      >
        <CrafterFields systemId={crafter.system} />
      </Form>
    </>
  )
}

export function CrafterEditor(props: { crafterId: string; crafters: Crafter[] }): JSX.Element {
  const crafter = props.crafters.find(({ id }) => id === props.crafterId)
  useLayoutEffect(() => scrollTo(0, 0), [])
  return (
    <section class="panel crafter-editor">
      {crafter && <SavedCrafterForm crafter={crafter} />}
      {props.crafterId === 'new' ? (
        <NewCrafterForm />
      ) : (
        !crafter && <p>This crafter was deleted.</p>
      )}
    </section>
  )
}
