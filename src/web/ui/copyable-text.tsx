import type { JSX } from 'preact'
import { useRef, useState } from 'preact/hooks'

export function CopyableText({ name, text }: { name: string; text: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState<string>()

  // `navigator.clipboard` is missing over plain HTTP, which is usual on a local network.
  function copyText(): void {
    input.current!.select()
    if (document.execCommand('copy')) setCopied(text)
  }

  return (
    <div class="inline copyable">
      <label>
        {name}
        <input ref={input} readOnly value={text} />
      </label>
      <button type="button" aria-live="polite" onClick={copyText}>
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  )
}
