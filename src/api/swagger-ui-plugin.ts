type ResolveSubtree = (document: object, ...options: unknown[]) => Promise<unknown>

interface SwaggerUiSystem {
  fn: { resolveSubtree: ResolveSubtree }
}

/**
 * A Swagger UI plugin that selects its OpenAPI 3.0 resolver, which reads only the references of one
 * operation. The 3.1 resolver first converts the whole document, which takes about 10 seconds. This
 * function is sent to the browser as source text,
 * so it must not refer to anything outside itself.
 */
export function selectLazyResolver({ fn: { resolveSubtree } }: SwaggerUiSystem): SwaggerUiSystem {
  // The 3.0 resolver discards the keywords next to a `$ref`, but merges those next to an `allOf`.
  // oxlint-disable-next-line unicorn/consistent-function-scoping
  function wrapReference(_key: string, value: { $ref?: unknown } | null): unknown {
    if (!value?.$ref || Object.keys(value).length === 1) return value
    const { $ref, ...siblingKeywords } = value
    return { allOf: [{ $ref }], ...siblingKeywords }
  }
  return {
    fn: {
      resolveSubtree: (document, ...options) =>
        resolveSubtree(
          { ...JSON.parse(JSON.stringify(document, wrapReference)), openapi: '3.0.4' },
          ...options,
        ),
    },
  }
}
