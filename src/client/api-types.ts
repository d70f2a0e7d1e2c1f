/** The generated types, narrowed to the one body that the client sends or returns. */
import type { components, paths } from './generated/api.ts'

export type Schemas = components['schemas']
export type Problem = Schemas['Problem']

interface Renderings {
  markdown: string
  html: string
  discord: Schemas['DiscordMessage']
  card: Schemas['Card']
}
export type Format = keyof Renderings

/**
 * `Response` with the one body that the client returns for it in format `F`. openapi-fetch types a
 * stream only by `parseAs: 'stream'`.
 */
type ResponseInFormat<Response, F extends Format | 'json'> = Response extends {
  content: { 'application/json': infer Json; 'text/markdown': string }
}
  ? { content: { 'application/json': F extends Format ? Renderings[F] : Json } }
  : Response extends { content: { 'application/json': infer Json } }
    ? { content: { 'application/json': Json } }
    : Response extends { content: { 'text/event-stream': unknown } }
      ? { content: { 'text/event-stream': unknown } }
      : Response

type RequestWithFile<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? 'application/json' extends keyof Content
    ? Operation
    : Omit<Operation, 'requestBody'> & {
        requestBody: { content: Record<keyof Content, string | Blob> }
      }
  : Operation

type OperationInFormat<Operation, F extends Format | 'json'> = Operation extends {
  responses: infer Responses
}
  ? Omit<RequestWithFile<Operation>, 'responses'> & {
      responses: { [Status in keyof Responses]: ResponseInFormat<Responses[Status], F> }
    }
  : Operation

export type Api<F extends Format | 'json'> = {
  [Path in keyof paths]: {
    [Method in keyof paths[Path]]: OperationInFormat<paths[Path][Method], F>
  }
}
