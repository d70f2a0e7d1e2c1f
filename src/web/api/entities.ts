import type { Schemas } from './client.ts'

export type Construct = Schemas['Construct']
/** A construct as the role sees it. */
export type VisibleConstruct = Construct | Schemas['MaskedConstruct']
export type Crafter = Schemas['Crafter']
export type Player = Schemas['Player']
export type Project = Schemas['Project']
/** One of a problem's `errors`, which may name a construct or a spreadsheet's cell. */
export type ProblemItem = NonNullable<Schemas['Problem']['errors']>[number]

export function isUnmasked(construct: VisibleConstruct): construct is Construct {
  return 'sheet' in construct
}
