import type { Schemas } from '../api/client.ts'

export type TokenRole = Schemas['Token']['role']

interface RoleText {
  name: string
  description: string
  nameHint: string
}

export const TOKEN_ROLES: Record<TokenRole, RoleText> = {
  player: {
    name: 'Player',
    description: 'Rolls, builds, and runs their own constructs.',
    nameHint: 'A player’s existing name gives that player another link.',
  },
  gm: {
    name: 'GM',
    description: 'Can do everything in this campaign, and sees its secrets.',
    nameHint: 'History shows it beside what they do.',
  },
  viewer: {
    name: 'Read-only',
    description: 'Reads everything but your secrets, including notes and history. Keep it private.',
    nameHint: 'Who or what it is for, such as the table’s screen.',
  },
  public: {
    name: 'Public',
    description: 'Sees the visible constructs, with no notes or people’s names. Safe to publish.',
    nameHint: 'Where it will appear, such as your website.',
  },
  bot: {
    name: 'Bot',
    description: 'A token for a program that acts for any player.',
    nameHint: 'The program’s name.',
  },
}
