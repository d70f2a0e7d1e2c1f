import { Type, type TObject, type TProperties, type TString } from 'typebox'

export const CAMPAIGN_PATH = '/v1/campaigns/:id'

/** Defines the parameters of a path under `CAMPAIGN_PATH`. */
export function defineCampaignParams<Properties extends TProperties>(
  properties: Properties,
): TObject<Properties & { id: TString }> {
  return Type.Object({ id: Type.String({ description: "The campaign's id." }), ...properties })
}
