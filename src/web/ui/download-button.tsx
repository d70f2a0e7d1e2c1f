import type { JSX } from 'preact'
import { CommandButton } from './command-button.tsx'

/** A browser may still be reading the file after the click returns. */
const URL_LIFETIME_MS = 60_000

interface Props {
  label: string
  fileName: string
  loadFile: () => Promise<Blob>
}

/** A plain link cannot send the token. */
export function DownloadButton({ label, fileName, loadFile }: Props): JSX.Element {
  async function downloadFile(): Promise<void> {
    const href = URL.createObjectURL(await loadFile())
    Object.assign(document.createElement('a'), { href, download: fileName }).click()
    setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS)
  }
  return <CommandButton onPress={downloadFile}>{label}</CommandButton>
}
