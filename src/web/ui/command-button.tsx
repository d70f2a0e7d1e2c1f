import type { ButtonHTMLAttributes, JSX } from 'preact'
import { useCommand } from '../api/use-command.ts'
import { Alert } from './alert.tsx'

interface Props extends Omit<ButtonHTMLAttributes, 'onClick'> {
  onPress: () => Promise<unknown>
}

/** Runs `onPress` once at a time, and shows its error after the button. */
export function CommandButton({ onPress, ...attributes }: Props): JSX.Element {
  const { run, isRunning, error } = useCommand()
  return (
    <>
      <button type="button" {...attributes} aria-busy={isRunning} onClick={() => run(onPress)} />
      <Alert error={error} />
    </>
  )
}
