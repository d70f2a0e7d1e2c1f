/** Evaluates a kind's `layout` for one construct. */
import { getValueAtPath } from '../../client/index.ts'
import type { Schemas } from '../api/client.ts'
import { isUnmasked, type Construct, type VisibleConstruct } from '../api/entities.ts'
import { getKind } from '../catalog.ts'
import { fillTemplate } from '../template.ts'

function isRemarkShown(construct: Construct, remark: Schemas['Remark']): boolean {
  if (!remark.if) return true
  const value = getValueAtPath(construct, remark.if)
  if (!remark.lessThan) return Boolean(value)
  const limit = getValueAtPath(construct, remark.lessThan)
  return typeof value === 'number' && typeof limit === 'number' && value < limit
}

function formatRemark(construct: Construct, remark: Schemas['Remark']): string[] {
  if (!isRemarkShown(construct, remark)) return []
  if (!remark.forEach) return [fillTemplate(remark.text, construct)]
  const items = getValueAtPath(construct, remark.forEach)
  if (!Array.isArray(items)) return []
  return items.map((item) => fillTemplate(remark.text, { ...construct, item }))
}

export function listRemarks(construct: VisibleConstruct): string[] {
  if (!isUnmasked(construct)) return []
  return getKind(construct.kind).layout.remarks.flatMap((each) => formatRemark(construct, each))
}

export function formatDescription(construct: VisibleConstruct): string {
  const { name, layout } = getKind(construct.kind)
  return isUnmasked(construct) ? fillTemplate(layout.description, construct) : name
}

export function listSecrecyLabels({ hidden, masked }: VisibleConstruct): string[] {
  return [hidden ? 'Hidden' : [], masked ? 'Masked' : []].flat()
}
