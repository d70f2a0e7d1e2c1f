/** The operator needs no token to open a campaign. These dialogs give its GM one. */
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Schemas } from '../api/client.ts'
import { InvitationForm } from '../campaign/invitation-form.tsx'
import { InvitationLink, type Invitation } from '../campaign/invitation-link.tsx'
import { openCampaignAsOperator } from '../identity/sign-in.ts'
import { Dialog } from '../ui/dialog.tsx'

interface Props<Campaign> {
  campaign: Campaign
  onClose: () => void
}

export function NewCampaignDialog(props: Props<Schemas['FoundedCampaign']>): JSX.Element {
  const { id, name, token } = props.campaign
  return (
    <Dialog title={`${name} is ready`} onClose={props.onClose}>
      <div class="stack">
        <p>Give this link to its GM. If that is you, open it on each of your devices.</p>
        <InvitationLink invitation={{ name: 'GM', role: 'gm', token, expiresAt: null }} />
      </div>
      <div class="buttons">
        <button class="primary" onClick={() => openCampaignAsOperator(id)}>
          Open the campaign
        </button>
      </div>
    </Dialog>
  )
}

export function InviteGmDialog({ campaign, onClose }: Props<Schemas['Campaign']>): JSX.Element {
  const [invitation, setInvitation] = useState<Invitation>()
  return (
    <Dialog title={`Invite a GM to ${campaign.name}`} onClose={onClose}>
      {invitation ? (
        <InvitationLink invitation={invitation} />
      ) : (
        <InvitationForm campaignId={campaign.id} fixedRole="gm" onIssued={setInvitation} />
      )}
    </Dialog>
  )
}
