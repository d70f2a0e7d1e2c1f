import { createCampaignClient, expectSuccess } from '../../support/api.ts'
import { postImport } from '../../support/sample-campaign.ts'
import { recording } from './replay.ts'

export function openRecordedCampaign(service, label) {
  const { path, tokens } = recording.campaigns[label]
  return createCampaignClient(service.url, { id: path.split('/').at(-1), token: tokens.gm })
}

export async function importCampaign(service, file) {
  const campaign = await expectSuccess(postImport(service, file, '?externalId='))
  return createCampaignClient(service.url, campaign)
}
