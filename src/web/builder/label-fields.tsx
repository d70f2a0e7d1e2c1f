import type { JSX } from 'preact'
import { ListField, TextAreaField, TextField } from '../forms/fields.tsx'
import { PlayerField } from '../forms/player-field.tsx'
import { useCampaignSession } from '../identity/session.ts'
import { Disclosure } from '../ui/disclosure.tsx'

/** The labels of a new construct, other than its name. `pointer` is where they are in the form. */
export function OptionalLabelFields({ pointer }: { pointer: string }): JSX.Element {
  const isGm = useCampaignSession().role === 'gm'
  return (
    <Disclosure title={isGm ? 'Owner, tags and notes' : 'Tags and notes'}>
      <div class="fields">
        {isGm && <PlayerField pointer={`${pointer}/owner`} hint="The player who commands it." />}
        <TextField pointer={`${pointer}/location`} />
        <ListField pointer={`${pointer}/tags`} />
        <TextField pointer={`${pointer}/imageUrl`} type="url" isWide />
        <TextAreaField pointer={`${pointer}/notes`} />
        {isGm && <TextAreaField pointer={`${pointer}/gmNotes`} />}
      </div>
    </Disclosure>
  )
}
