import type { JSX } from 'preact'
import { usePlayers } from '../api/queries.ts'
import { TextField, type TextFieldProps } from './fields.tsx'

/** A player's name. The campaign's players are suggested, and a new name adds a player. */
export function PlayerField(props: TextFieldProps): JSX.Element {
  const { data: players = [] } = usePlayers()
  return <TextField {...props} suggestions={players.map(({ name }) => name)} />
}
