import type { JSX } from 'preact'
import { useCrafters } from '../api/queries.ts'
import { buildEntityChoices } from '../forms/choices.ts'
import { SelectField } from '../forms/fields.tsx'
import { usePermissions } from '../identity/permissions.ts'

/** Renders nothing unless this session may act as a crafter of `systemId`. */
export function ActionCrafterField({ systemId }: { systemId: string }): JSX.Element | undefined {
  const { canManage, canControl } = usePermissions()
  const { data: crafters = [] } = useCrafters()
  const choices = buildEntityChoices(
    crafters.filter((crafter) => crafter.system === systemId && canControl(crafter)),
  )
  if (choices.length === 0) return undefined
  return (
    <SelectField
      pointer="/crafter"
      hint="Who acts, and pays any cost."
      choices={choices}
      emptyName={canManage ? 'No one' : 'Your own'}
      isWide
    />
  )
}
