import { Type, type Static } from 'typebox'
import {
  defineInteger,
  defineNumber,
  defineStrictObject,
  defineTable,
} from '../../../common/schema.ts'
import { defineSkillRank } from '../characteristics.ts'

const defineRepairRate = (
  description: string,
): Type.TObject<Record<'silver' | 'minutes', Type.TInteger>> =>
  defineStrictObject(
    { silver: defineInteger(0, 100_000), minutes: defineInteger(0, 100_000) },
    description,
  )

export const AdeptTables = defineStrictObject(
  {
    recovery: defineStrictObject({
      FTPerHour: defineNumber(
        0,
        100,
        'The base rate, which is the one for an adept who is relaxing.',
      ),
      minFTPerHour: defineNumber(0, 100, 'Low EN reduces the rate no further than this.'),
      bands: defineTable(
        defineStrictObject({ fromEN: defineInteger(0, 200), FTPerHour: defineNumber(-100, 100) }),
        'Added to the rate, by EN.',
      ),
      ENPerFurtherBand: defineInteger(
        1,
        200,
        'The points of EN above the start of the last band that add `FTPerFurtherBand`.',
      ),
      FTPerFurtherBand: defineNumber(0, 100),
    }),
    creatorLanguageRank: defineSkillRank("The minimum for a golem's `creatorLanguage`."),
    repair: defineStrictObject(
      {
        perEN: defineRepairRate('For each point of EN restored.'),
        perInjury: defineRepairRate('For one grievous injury.'),
      },
      'The text gives no figures, so each is 0 unless a house rule sets it.',
    ),
  },
  'The figures that apply only to a saved crafter.',
)
export type AdeptTables = Static<typeof AdeptTables>

export const adepts: AdeptTables = {
  recovery: {
    FTPerHour: 1,
    minFTPerHour: 0.5,
    bands: {
      'en-0': { fromEN: 0, FTPerHour: -1 },
      'en-5': { fromEN: 5, FTPerHour: -0.5 },
      'en-10': { fromEN: 10, FTPerHour: 0 },
      'en-21': { fromEN: 21, FTPerHour: 0.5 },
    },
    ENPerFurtherBand: 10,
    FTPerFurtherBand: 0.5,
  },
  creatorLanguageRank: 8,
  repair: { perEN: { silver: 0, minutes: 0 }, perInjury: { silver: 0, minutes: 0 } },
}
