/** The messages between the main thread and the worker. `bytes` is Postgres wire protocol. */

export type WorkerRequest =
  { type: 'data'; connectionId: number; bytes: Uint8Array } | { type: 'close' }

export interface DataResponse {
  type: 'data'
  connectionId: number
  bytes: Uint8Array
  isDiskFull: boolean
}

export interface LogRecord {
  level: 'debug' | 'info' | 'warn' | 'error'
  message: string
  fields?: object
}

export type WorkerResponse =
  | DataResponse
  | { type: 'ready' }
  | { type: 'crash'; cause: string }
  | ({ type: 'log' } & LogRecord)
