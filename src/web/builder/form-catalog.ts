/** The custom forms. A kind or roll that has none is generated from its schema. */
import type { Kind } from '../catalog.ts'
import { animatedObjectForm } from './animated-object-form.tsx'
import { binderGolemForm } from './binder-golem-form.tsx'
import { customConstructForm } from './custom-construct-form.tsx'
import type { Roll } from './drafts.ts'
import { fleshGolemForm } from './flesh-golem-form.tsx'
import type { DesignForm, RollForm } from './form-types.ts'
import {
  animationForm,
  binderRitualForm,
  fleshRitualForm,
  instantGolemForm,
  possessGolemForm,
} from './roll-forms.tsx'

export const DESIGN_FORMS: Partial<Record<Kind['id'], DesignForm>> = {
  'binder-golem': binderGolemForm,
  'flesh-golem': fleshGolemForm,
  'animated-object': animatedObjectForm,
  'custom-construct': customConstructForm,
}

export const ROLL_FORMS: Partial<Record<Roll['id'], RollForm>> = {
  'binder-golem-ritual': binderRitualForm,
  'instant-golem-spell': instantGolemForm,
  'possess-golem-spell': possessGolemForm,
  'flesh-golem-ritual': fleshRitualForm,
  'animation-attempt': animationForm,
}
