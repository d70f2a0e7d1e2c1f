import { animationAttempt } from './attempt.ts'
import { animationFailure } from './failure.ts'

export { animatedObject as kind } from './animated-object.ts'
export { display } from './display.ts'
export const rolls = [animationAttempt, animationFailure]
