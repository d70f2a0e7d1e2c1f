import type { Situation } from './tables-schema.ts'

function createAttackerRow(melee: number, ranged: number, ...aliases: string[]): Situation {
  return { modifies: 'attack', melee, ranged, aliases }
}

function createTargetRow(melee: number, ranged: number, ...aliases: string[]): Situation {
  return { modifies: 'ac', melee, ranged, aliases }
}

/** The SRD's tables of attack roll modifiers and armour class modifiers, and its charge. */
export const situations: Record<string, Situation> = {
  flank: createAttackerRow(2, 0, 'flanking', 'flanked'),
  charge: createAttackerRow(2, 0, 'charging'),
  'higher-ground': createAttackerRow(1, 0, 'high ground', 'on higher ground'),
  'attacker-dazzled': createAttackerRow(-1, -1, 'dazzled'),
  'attacker-entangled': createAttackerRow(-2, -2),
  'attacker-invisible': { ...createAttackerRow(2, 2), targetDexterity: 'denied' },
  'attacker-prone': createAttackerRow(-4, 0),
  'attacker-squeezing': createAttackerRow(-4, -4),
  cover: createTargetRow(4, 4, 'behind cover'),
  prone: createTargetRow(-4, 4, 'target prone'),
  kneeling: createTargetRow(-2, 2, 'sitting'),
  squeezing: createTargetRow(-4, -4),
  'flat-footed': { ...createTargetRow(0, 0, 'surprised'), targetDexterity: 'denied' },
  grappling: { ...createTargetRow(0, 0, 'grappled'), targetDexterity: 'denied' },
  blinded: { ...createTargetRow(-2, -2, 'blind'), targetDexterity: 'denied' },
  cowering: { ...createTargetRow(-2, -2), targetDexterity: 'denied' },
  stunned: { ...createTargetRow(-2, -2), targetDexterity: 'denied' },
  helpless: { ...createTargetRow(-4, 0), targetDexterity: 'zero' },
  pinned: { ...createTargetRow(-4, 0), targetDexterity: 'zero' },
}
