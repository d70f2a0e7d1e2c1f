import type { JSX } from 'preact'
import { useTransientDraft } from '../forms/draft.ts'
import { TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { useObservable } from '../observable.ts'
import { buildHref } from '../route.ts'
import { signIn } from './sign-in.ts'
import { tabIdentity } from './tab-identity.ts'

const LOCK_MESSAGES = {
  'signed-out': 'You are signed out.',
  'invalid-token': 'This link or token has expired or was revoked. Ask the GM for a new one.',
}

export function SignInView(): JSX.Element {
  const { lockReason, lockMessage } = useObservable(tabIdentity)
  // A stored draft would keep the token after the sign-in.
  const draft = useTransientDraft<{ token?: string }>({})
  return (
    <div class="panel narrow">
      <h1>Sign in</h1>
      {lockReason && (
        <p class="notice" role="status">
          {lockMessage ?? LOCK_MESSAGES[lockReason]}
        </p>
      )}
      <Form
        draft={draft}
        submitLabel="Sign in"
        submitsOnEnter
        onSubmit={({ token = '' }) => signIn(token)}
      >
        <TextField pointer="/token" type="password" hint="You can also paste a whole link." />
      </Form>
      <p class="hint">
        Players get a link from their GM. To start a campaign, open the link that the service prints
        when it starts, or enter the operator’s token: <code>ADMIN_TOKEN</code>, or the file{' '}
        <code>admin-token</code> in the service’s data directory.
      </p>
      <p class="hint">
        The <a href={buildHref('build')}>builder</a> works without signing in.
      </p>
    </div>
  )
}
