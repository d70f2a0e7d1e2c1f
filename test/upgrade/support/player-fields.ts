/** Returns the lines of a format 2 export without its player records, and with names in place of their ids. */
export function replacePlayerIds(lines) {
  const names = new Map(
    lines.filter(({ type }) => type === 'player').map(({ data }) => [data.id, data.name]),
  )
  return lines
    .filter(({ type }) => type !== 'player')
    .map(({ type, data }) => {
      const {
        creatorId: _creatorId,
        masterId: _masterId,
        actorKey: _actorKey,
        tokenId: _tokenId,
        ...fields
      } = data
      return {
        type,
        data: data.secretTo ? { ...fields, secretTo: names.get(data.secretTo) } : fields,
      }
    })
}
