import { expectSuccess } from '../support/api.ts'

export const DAY = 86_400
export const RITUAL_PATH = '/v1/rituals/binder-golem/attempts'

/** A wood golem costs 100 sp, and takes 2 days for each foot. */
export const ASH = {
  kind: 'binder-golem',
  design: { type: 'wood', height: 5 },
  saveAs: { name: 'Ash' },
}
export const YSOLDE = {
  system: 'dragonquest',
  name: 'Ysolde',
  player: 'Bram',
  ranks: { wood: 6, 'instant-golem': 4, 'possess-golem': 4, flesh: 5 },
  MA: 18,
  WP: 16,
  PC: 14,
  FT: 20,
  silver: 2500,
}

/** Creates a campaign in which the player Bram has the crafter Ysolde. */
export async function createWorkshop(service, fields = {}, settings = {}) {
  const campaign = await service.createCampaign(settings)
  const { gm, path, createMember } = campaign
  const bram = await createMember('player', 'Bram')
  const createCrafter = (body) => expectSuccess(gm.post(`${path}/crafters`, body))
  const ysolde = await createCrafter({ ...YSOLDE, ...fields })
  const getCrafterPath = (crafter = ysolde) => `${path}/crafters/${crafter.id}`
  return {
    ...campaign,
    bram,
    ysolde,
    createCrafter,
    getCrafterPath,
    viewer: await createMember('viewer'),
    readStock: async (crafter?) => (await expectSuccess(gm.get(getCrafterPath(crafter)))).state,
    editCrafter: (body, crafter?) => expectSuccess(gm.patch(getCrafterPath(crafter), body)),
    orderProject: (body, client = gm) =>
      client.post(`${path}/projects`, { crafter: 'Ysolde', ...body }),
    editProject: ({ id }, body, client = gm) => client.patch(`${path}/projects/${id}`, body),
    listStatuses: async () => (await campaign.listAll('projects')).map(({ status }) => status),
    stepClock: (body) => expectSuccess(gm.post(`${path}/clock`, body)),
    getLastSeq: async () => (await expectSuccess(gm.get(path))).lastSeq,
  }
}

/** Returns everything that play can change, without ids, versions and timestamps. */
export async function readCampaign({ gm, path, listAll }) {
  const { gameTime } = await expectSuccess(gm.get(path))
  const lists = await Promise.all(
    ['constructs', 'crafters', 'projects'].map((name) => listAll(name)),
  )
  const isOmitted = (key) => /^(id|version|crafterId|constructId|createdAt|updatedAt)$/.test(key)
  return JSON.parse(
    JSON.stringify([gameTime, lists], (key, value) => (isOmitted(key) ? undefined : value)),
  )
}
