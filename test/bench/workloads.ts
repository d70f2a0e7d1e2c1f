/** The data and the requests that several sections share. */
import { expectSuccess } from '../support/api.ts'
import { DESIGNS } from './designs.ts'
import { UNIQUE_PLACEHOLDER } from './load.ts'
import { createArray } from './measure.ts'

export const PAGE_SIZE = 50

/** The unique injury changes the state whatever the order or the number of requests. */
export const STATE_CHANGE = { injuries: [`Dent ${UNIQUE_PLACEHOLDER}`] }

const buildDraft = (index) => ({
  kind: 'binder-golem',
  name: `Golem ${index}`,
  design: DESIGNS['binder-golem'](),
})

/** Creates campaigns of `PAGE_SIZE` golems each, which are in their `items`. */
export async function createCampaigns(service, campaignCount) {
  const campaigns = []
  while (campaigns.length < campaignCount) {
    const campaign = await service.createCampaign()
    const { items } = await expectSuccess(
      campaign.gm.post(`${campaign.path}/constructs/batch`, {
        items: createArray(PAGE_SIZE, buildDraft),
      }),
    )
    campaigns.push({ ...campaign, items })
  }
  return campaigns
}

export const REQUEST_BUILDERS = {
  read: ({ path, token }, { id }) => ({ path: `${path}/constructs/${id}`, token }),
  page: ({ path, token }) => ({ path: `${path}/constructs`, token }),
  action: ({ path, token }, { id }) => ({
    path: `${path}/constructs/${id}/actions`,
    token,
    body: { type: 'set', ...STATE_CHANGE },
  }),
  create: ({ path, token }, { kind, name, design }) => ({
    path: `${path}/constructs`,
    token,
    body: { kind, name, design },
  }),
}

/** Builds one request for each construct of `campaigns`. */
export function buildRecordLoad({ url }, campaigns, buildRequest) {
  const requests = campaigns.flatMap((campaign) =>
    campaign.items.map((item) => buildRequest(campaign, item)),
  )
  return { url, requests, expected: '"stats"' }
}

export function buildStatisticsLoad({ url }) {
  const requests = createArray(200, () => ({
    path: '/v1/stats/binder-golem',
    body: DESIGNS['binder-golem'](),
  }))
  return { url, requests, expected: '"rulings"' }
}
