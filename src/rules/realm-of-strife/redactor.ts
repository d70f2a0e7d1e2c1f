import { pickProperties } from '../../common/records.ts'
import type { Redactor } from '../kind.ts'
import type { AnimatedObject } from './schemas.ts'

export const redactor: Redactor<AnimatedObject> = {
  redactDesign: (design) =>
    pickProperties(design, [
      'size',
      'itemSize',
      'rank',
      'essence',
      'essences',
      'commands',
      'movement',
      'landSpeed',
      'hitPoints',
      'controlDevice',
      'fuelComponent',
    ]),
  redactSheet: (sheet) =>
    pickProperties(sheet, [
      'kind',
      'size',
      'rank',
      'commands',
      'controlDevice',
      'essences',
      'resistance',
      'movement',
      'hitPoints',
      'activeDuration',
      'rests',
      'fuelPerComponent',
      'fuelComponent',
      'traits',
      'rulings',
    ]),
  redactState: (state) => ({
    ...pickProperties(state, [
      'status',
      'activeRemaining',
      'restedSeconds',
      'fuelSeconds',
      'wild',
      'missingCommands',
      'hitPoints',
    ]),
    master: null,
  }),
}
