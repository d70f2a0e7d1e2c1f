import { Type } from 'typebox'
import { defineStrictObject, describeSchema } from '../../common/schema.ts'
import { Duration } from '../units/duration.ts'

export const FuelResult = defineStrictObject({
  gained: describeSchema(Duration, 'The running time that the components added.'),
  component: Type.Optional(
    Type.String({ description: 'The id of the component, if it is known.' }),
  ),
})

export const CommandResult = defineStrictObject({
  obeys: Type.Boolean(),
  reason: Type.Optional(Type.String({ description: 'Why it ignored the command, as a clause.' })),
})
