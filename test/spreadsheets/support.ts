import { parse } from 'csv-parse/sync'
import { expectSuccess } from '../support/api.ts'

const CSV_HEADERS = { 'content-type': 'text/csv' }

/** A campaign client that also imports and exports CSV. A `file` may be an array of lines. */
export async function createCsvCampaign(service) {
  const campaign = await service.createCampaign()
  const { gm, path } = campaign
  const postCsv = (file, query = 'kind=binder-golem', { client = gm, headers = {} } = {}) =>
    client.post(
      `${path}/constructs/import?${query}`,
      Array.isArray(file) ? file.join('\n') : file,
      {
        ...CSV_HEADERS,
        ...headers,
      },
    )
  return {
    ...campaign,
    postCsv,
    importCsv: (file, query?) => expectSuccess(postCsv(file, query)),
    exportCsv: (query = '', client = gm) =>
      expectSuccess(client.get(`${path}/constructs?format=csv&${query}`)),
    listConstructs: (query?) => campaign.listAll('constructs', query),
  }
}

export const parseRecords = (text) => parse(text, { columns: true, bom: true })

export const listErrorCells = ({ body }) => body.errors.map(({ cell, row }) => cell ?? row)

export function omitGeneratedFields({
  id: _id,
  version: _version,
  createdAt: _createdAt,
  updatedAt: _updatedAt,
  ...fields
}) {
  return fields
}
