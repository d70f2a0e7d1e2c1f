import { instantGolem } from '../spells/instant-golem.ts'
import { possessGolem } from '../spells/possess-golem.ts'
import { planner } from './planner.ts'
import { binderRitual } from './ritual.ts'

export { display } from './display.ts'
export { binderGolem as kind } from './kind.ts'
export const rolls = [binderRitual, instantGolem, possessGolem]
export const calculations = [planner]
