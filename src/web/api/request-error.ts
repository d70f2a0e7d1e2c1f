import { ProblemError, type Problem } from '../../client/index.ts'

/** An error to display. `problem` has no `status` if no response arrived. */
export class RequestError extends Error {
  readonly problem: Partial<Problem>

  constructor(problem: Partial<Problem>) {
    super(problem.detail)
    this.problem = problem
  }

  /** An error that the page finds itself, displayed at the field that has `pointer`. */
  static forField(pointer: string, detail: string): RequestError {
    return new RequestError({ status: 422, detail, errors: [{ pointer, detail }] })
  }

  static from(error: unknown): RequestError {
    if (error instanceof RequestError) return error
    if (error instanceof ProblemError)
      return new RequestError(error.problem ?? { status: error.status, detail: error.message })
    reportError(error)
    const detail = 'This page has a bug, which the browser’s console describes. Reload it.'
    return new RequestError({ status: 400, detail })
  }

  get isTransient(): boolean {
    return isTransientFailure(this.problem.status)
  }
}

/** Whether a retry may succeed. Such a `status` does not say if an earlier attempt was applied. */
export function isTransientFailure(status: number | undefined): boolean {
  return status === undefined || status === 429 || status >= 500
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof RequestError && error.problem.status === status
}
