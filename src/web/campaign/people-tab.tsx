import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Player } from '../api/entities.ts'
import { usePlayers } from '../api/queries.ts'
import { usePeriodicReload } from '../api/use-periodic-reload.ts'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { Alert } from '../ui/alert.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { PagedList } from '../ui/paged-list.tsx'
import { InvitationForm } from './invitation-form.tsx'
import { InvitationLink, type Invitation } from './invitation-link.tsx'
import { PlayerDialog } from './player-dialog.tsx'
import { TokenList } from './token-list.tsx'

function PlayerList({ players }: { players: Player[] }): JSX.Element {
  const { canManage } = usePermissions()
  const [editedId, setEditedId] = useState<string>()
  const edited = players.find(({ id }) => id === editedId)

  const renderPlayer = ({ id, name, hidden }: Player): JSX.Element => (
    <li key={id}>
      <div>
        <b>{name}</b>
        {hidden && (
          <small class="hint">
            Hidden from players until they are invited, act openly or own a visible construct.
          </small>
        )}
      </div>
      {canManage && (
        <button aria-label={`Edit ${name}`} onClick={() => setEditedId(id)}>
          Edit
        </button>
      )}
    </li>
  )

  return (
    <>
      {players.length === 0 && <p class="hint">No one has been invited or named as an owner.</p>}
      <PagedList label="Players" items={players} renderItem={renderPlayer} />
      {edited && canManage && (
        <PlayerDialog player={edited} players={players} onClose={() => setEditedId(undefined)} />
      )}
    </>
  )
}

export function PeopleTab(): JSX.Element {
  const { path } = useCampaignSession()
  const [invitation, setInvitation] = useState<Invitation>()
  const { data: players, error } = usePlayers()
  usePeriodicReload()
  return (
    <>
      <section class="panel">
        <h2>Invite</h2>
        <InvitationForm
          campaignId={path.id}
          playerNames={players?.map(({ name }) => name)}
          onIssued={setInvitation}
        />
      </section>
      <section class="panel">
        <h2>Players</h2>
        <Alert error={error} />
        {players && <PlayerList players={players} />}
      </section>
      <TokenList />
      {invitation && (
        <Dialog title={`For ${invitation.name}`} onClose={() => setInvitation(undefined)}>
          <InvitationLink invitation={invitation} />
        </Dialog>
      )}
    </>
  )
}
