import { fleshRitual } from './ritual.ts'

export { display } from './display.ts'
export { fleshGolem as kind } from './kind.ts'
export const rolls = [fleshRitual]
