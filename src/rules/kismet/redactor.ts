import { pickProperties } from '../../common/records.ts'
import type { Redactor } from '../kind.ts'
import type { CustomConstruct } from './schemas.ts'

export const redactor: Redactor<CustomConstruct> = {
  redactDesign: (design) =>
    pickProperties(design, [
      'size',
      'material',
      'secondMaterial',
      'weightLb',
      'hitDice',
      'form',
      'abilities',
      'naturalArmor',
      'fastHealing','hitPoints','speed','hardness','damageReduction','attacks','resistances','immunities','weaknesses',
    ]),
  redactSheet: (sheet) =>
    pickProperties(sheet, [
      'kind',
      'size',
      'form',
      'material',
      'secondMaterial',
      'madeOf',
      'hitDice',
      'abilities',
      'hitPoints',
      'hardness',
      'fastHealing',
      'armorClass',
      'baseAttack',
      'meleeAttack',
      'rangedAttack',
      'grapple',
      'initiative',
      'hide',
      'saves',
      'slam','attacks','damageReduction','resistances','immunities','weaknesses',
      'speedFt',
      'spaceFt',
      'reachFt',
      'dimensionsFt',
      'carrying',
      'weightModifier',
      'weightLb',
      'weightRangeLb',
      'bodyCost',
      'bodyCostRange',
      'unpriced',
      'repair',
      'traits',
      'rulings',
    ]),
  redactState: (state) =>
    pickProperties(state, [
      'status',
      'hitPoints',
      'healingSeconds',
      'repairDay',
      'repairedThatDay','weapons','shield',
    ]),
}
