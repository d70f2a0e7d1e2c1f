import { render } from 'preact'
import { App } from './app.tsx'
import { signInFromLink } from './identity/sign-in.ts'
import { applySignOutFromOtherTab } from './identity/tab-identity.ts'
import { currentRoute } from './route.ts'
import { installFocusRecovery } from './ui/focus-recovery.ts'
import { installPressGuard } from './ui/press-guard.ts'

applySignOutFromOtherTab()
addEventListener('storage', applySignOutFromOtherTab)
document.addEventListener('visibilitychange', applySignOutFromOtherTab)
signInFromLink()
currentRoute.subscribe(signInFromLink)
installPressGuard()
installFocusRecovery()
render(<App />, document.body)
