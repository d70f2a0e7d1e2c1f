import { isatty } from 'node:tty'
import { CODE_LIFETIME_MINUTES, type OperatorSignIn } from '../application/operator-sign-in.ts'
import { LogDestination, openNonBlockingStdout } from './log-destination.ts'

/** Issues no code unless standard output is a terminal, because a pipe or a file is a log. */
export function printSignInLink(serviceUrl: string, operatorSignIn: OperatorSignIn): void {
  if (!isatty(1)) return
  const link = `${serviceUrl}/#/sign-in?code=${operatorSignIn.issueCode()}`
  // `process.stdout.write` would block the service on a stopped terminal.
  const terminal = new LogDestination(openNonBlockingStdout(), () => {})
  terminal.write(
    `Sign in as the operator, once, within ${CODE_LIFETIME_MINUTES} minutes: ${link}\n`,
  )
  terminal.flush()
}
