import type { JSX } from 'preact'
import { readBody } from '../api/client.ts'
import type { Player } from '../api/entities.ts'
import { loadPlayers } from '../api/queries.ts'
import { DiscardButton } from '../forms/discard-button.tsx'
import { useDraft } from '../forms/draft.ts'
import { useEdits } from '../forms/edits.tsx'
import { SelectField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { CommandButton } from '../ui/command-button.tsx'
import { requireConfirmation } from '../ui/confirmation.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Disclosure } from '../ui/disclosure.tsx'

const PLAYER_PATH = '/v1/campaigns/{id}/players/{playerId}'

interface Props {
  player: Player
  players: Player[]
  onClose: () => void
}

export function PlayerDialog({ player, players, onClose }: Props): JSX.Element {
  const { api, path } = useCampaignSession()
  const params = { path: { ...path, playerId: player.id } }
  const edits = useEdits(`player:${player.id}`, player)
  const merge = useDraft<{ into?: string }>(`merge-player:${player.id}`, {})
  const mergeChoices = players
    .filter(({ id }) => id !== player.id)
    .map(({ id, name, hidden }) => ({ value: id, name: hidden ? `${name} (hidden)` : name }))

  /** A player has no ETag, so only this read detects someone else's edit. */
  async function readPlayer(): Promise<{ body: Player; etag: string }> {
    const savedPlayers = await loadPlayers(api, path.id)
    return { body: savedPlayers.find(({ id }) => id === player.id) ?? player, etag: '' }
  }

  async function savePlayer(): Promise<void> {
    await edits.save({
      read: readPlayer,
      write: (body) => readBody(api.PATCH(PLAYER_PATH, { params, body })),
    })
    onClose()
  }

  async function mergePlayer({ into }: { into?: string }): Promise<void> {
    await readBody(api.POST(`${PLAYER_PATH}/merge`, { params, body: { into: into! } }))
    onClose()
  }

  async function removePlayer(): Promise<void> {
    await requireConfirmation({
      title: `Remove ${player.name}?`,
      message:
        'Their links stop working, and their constructs have no owner. Undo returns the constructs, but not the links.',
      confirmLabel: 'Remove',
    })
    await readBody(api.DELETE(PLAYER_PATH, { params }))
    onClose()
  }

  return (
    <Dialog title={player.name} onClose={onClose}>
      <div class="stack">
        <Form
          draft={edits}
          submitLabel="Save"
          submitsOnEnter
          onSubmit={savePlayer}
          buttons={<DiscardButton edits={edits} />}
        >
          <TextField pointer="/name" hint="Their links and constructs stay theirs." isWide />
          <TextField pointer="/externalId" hint="A bot’s own ID for them, if any." isWide />
        </Form>
        <div>
          {mergeChoices.length > 0 && (
            <Disclosure title="Merge into another player" shouldOpen={!!merge.value.into}>
              <Form draft={merge} submitLabel="Merge" onSubmit={mergePlayer}>
                <SelectField
                  pointer="/into"
                  label="Player who remains"
                  choices={mergeChoices}
                  hint={`They gain the links, constructs and secret rolls of ${player.name}.`}
                />
              </Form>
            </Disclosure>
          )}
          <div class="buttons">
            <CommandButton class="danger" onPress={removePlayer}>
              Remove this player
            </CommandButton>
          </div>
        </div>
      </div>
    </Dialog>
  )
}
