import { KINDS } from '../../src/rules/catalog.ts'
import { expectSuccess } from '../support/api.ts'

const ACTIVE = { state: { status: 'active' } }

/** Its mace has a strike chance of 92, and does d10+5. */
export const MACE_GOLEM = {
  ...ACTIVE,
  design: {
    type: 'iron',
    height: 6,
    rank: 10,
    weapons: [{ name: 'mace', builtIn: true }],
    attunements: [{ kind: 'weapon', name: 'mace' }],
  },
}

/** It has defence 16, NA 2, FT 21 and EN 14. */
export const CLAY_GOLEM = {
  ...ACTIVE,
  name: 'Mudlark',
  design: { type: 'clay', height: 6, rank: 5 },
}

export function buildAttack(target, rolls?) {
  return { type: 'attack', weapon: 'mace', target: { construct: target.id }, rolls }
}

/** Creates a campaign whose player Mira may give dice. */
export async function createFightCampaign(service) {
  const campaign = await service.createCampaign({ playersGiveDice: true })
  const { gm, path, getConstructPath, createMember } = campaign
  return {
    ...campaign,
    mira: await createMember('player'),
    viewer: await createMember('viewer'),
    editConstruct: (construct, body) => expectSuccess(gm.patch(getConstructPath(construct), body)),
    actOnGroup: (targets, action, options?, client = gm) =>
      client.post(`${path}/actions`, { targets, action, ...options }),
  }
}

/** Returns the body that saves the example of `kind`, with `designFields` added. */
export function buildExample(kind, designFields?) {
  return { kind, design: { ...KINDS.find(({ id }) => id === kind).example, ...designFields } }
}
