import type { Problem } from './api-types.ts'

function isProblem(body: unknown): body is Problem {
  return typeof body === 'object' && body !== null && 'code' in body && 'detail' in body
}

/** A response with an error status. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError'
  readonly status: number
  /** Undefined, as is `problem`, if the body is not the service's, such as a proxy's error page. */
  readonly code: Problem['code'] | undefined
  readonly problem: Problem | undefined
  /** Its body has been read. */
  readonly response: Response

  constructor(response: Response, body: unknown) {
    const problem = isProblem(body) ? body : undefined
    super(problem?.detail ?? `The request failed with status ${response.status}.`)
    this.status = response.status
    this.code = problem?.code
    this.problem = problem
    this.response = response
  }
}

type Result<Data> = { data?: Data; error?: unknown; response: Response }

/** Returns the `data` of a call. Throws a `ProblemError` if its status is an error. */
export async function getData<Data>(call: Result<Data> | Promise<Result<Data>>): Promise<Data> {
  const { data, error, response } = await call
  if (!response.ok) throw new ProblemError(response, error)
  // A 204 has no data, and `Data` is then undefined.
  return data as Data
}
