import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { readBody } from '../api/client.ts'
import type { Crafter } from '../api/entities.ts'
import { RequestError } from '../api/request-error.ts'
import { useDraft } from '../forms/draft.ts'
import { NumberField, SelectField, TextField } from '../forms/fields.tsx'
import { Form } from '../forms/form.tsx'
import { usePermissions } from '../identity/permissions.ts'
import { useCampaignSession } from '../identity/session.ts'
import { getAtPointer, parsePointer, setAtPointer } from '../json.ts'
import { Dialog } from '../ui/dialog.tsx'
import { listStocks } from './stocks.ts'

const DIRECTIONS = [
  { value: 'grant', name: 'Grant: add to it' },
  { value: 'pay', name: 'Pay: take from it' },
]

interface Payment {
  direction: 'grant' | 'pay'
  stockPointer?: string
  reason?: string
}

function PaymentForm({ crafter, onPaid }: { crafter: Crafter; onPaid: () => void }): JSX.Element {
  const { api, path } = useCampaignSession()
  const draft = useDraft<Payment>(`payment:${crafter.id}`, { direction: 'grant' })
  const stocks = listStocks(crafter)
  const stock = stocks.find(({ pointer }) => pointer === draft.value.stockPointer) ?? stocks[0]!
  const amountPointer = `/add${stock.pointer}`

  async function sendPayment(payment: Payment): Promise<void> {
    const amount = getAtPointer(payment, amountPointer)
    if (typeof amount !== 'number' || amount <= 0) {
      const detail = `${parsePointer(amountPointer).at(-1)} must be a number above 0, such as 1,000.`
      throw RequestError.forField(amountPointer, detail)
    }
    const signedAmount = payment.direction === 'pay' ? -amount : amount
    const body = setAtPointer({ reason: payment.reason }, amountPointer, signedAmount)
    const params = { path: { ...path, crafterId: crafter.id } }
    await readBody(api.PATCH('/v1/campaigns/{id}/crafters/{crafterId}', { params, body }))
    onPaid()
  }

  return (
    <Form
      draft={{ ...draft, value: { ...draft.value, stockPointer: stock.pointer } }}
      onSubmit={sendPayment}
      submitLabel={draft.value.direction === 'pay' ? 'Pay' : 'Grant'}
      submitsOnEnter
    >
      <SelectField
        pointer="/stockPointer"
        label="Stock"
        choices={stocks.map(({ pointer, label, text }) => ({
          value: pointer,
          name: `${label}: ${text}`,
        }))}
        isWide
      />
      <SelectField pointer="/direction" label="Change" choices={DIRECTIONS} isWide />
      <NumberField pointer={amountPointer} label="Amount" autofocus isWide />
      <TextField pointer="/reason" hint="Optional. It goes in the history." isWide />
    </Form>
  )
}

export function PaymentButton({ crafter }: { crafter: Crafter }): JSX.Element | undefined {
  const [isOpen, setOpen] = useState(false)
  if (!usePermissions().canManage || listStocks(crafter).length === 0) return undefined
  const closeDialog = (): void => setOpen(false)
  return (
    <>
      <button onClick={() => setOpen(true)}>Grant or pay</button>
      {isOpen && (
        <Dialog title={`Grant or pay: ${crafter.name}`} onClose={closeDialog}>
          <PaymentForm crafter={crafter} onPaid={closeDialog} />
        </Dialog>
      )}
    </>
  )
}
