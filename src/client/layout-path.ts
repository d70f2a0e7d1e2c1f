/** The client is packed on its own, so it cannot import this from `common`. */
function getOwnProperty(parent: unknown, key: string): unknown {
  const isOwn = typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
  return isOwn ? Reflect.get(parent, key) : undefined
}

/** `path` is a dotted list of keys from a kind's `layout`, such as `state.FT`. */
export function getValueAtPath(root: unknown, path: string): unknown {
  return path.split('.').reduce(getOwnProperty, root)
}
