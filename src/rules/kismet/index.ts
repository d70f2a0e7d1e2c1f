import { planner } from './planner.ts'

export { customConstruct as kind } from './custom-construct.ts'
export { display } from './display.ts'
export const calculations = [planner]
