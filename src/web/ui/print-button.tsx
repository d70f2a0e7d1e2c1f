import type { JSX } from 'preact'
import { RequestError } from '../api/request-error.ts'
import { CommandButton } from './command-button.tsx'

/** The sheet needs the token, which may not go in a URL, so it is fetched and opened as a blob. */
export function PrintButton({ loadHtml }: { loadHtml: () => Promise<string> }): JSX.Element {
  async function printSheet(): Promise<void> {
    const sheet = new Blob([await loadHtml()], { type: 'text/html' })
    const tab = open(URL.createObjectURL(sheet))
    if (!tab)
      throw new RequestError({ detail: 'The sheet opens in a new tab. Allow pop-ups here.' })
    tab.addEventListener('load', () => tab.print())
  }
  return <CommandButton onPress={printSheet}>Print</CommandButton>
}
