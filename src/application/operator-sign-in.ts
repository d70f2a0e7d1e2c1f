/**
 * A single-use code, and the temporary operator's token that it is exchanged for. Both exist only in
 * this process's memory, so neither a backup nor an old copy of the terminal's output can yield one.
 */
import { DomainError } from '../common/domain-error.ts'
import { generateSecret, hashSecret } from '../model/token.ts'

export const CODE_LIFETIME_MINUTES = 10
const TOKEN_LIFETIME_MS = 12 * 60 * 60_000

interface ExpiringSecret {
  hash: string
  expiresAt: number
}

function createInvalidCodeError(reason: string): DomainError {
  const hint = "Restart the service for a new link, or enter the operator's token."
  return new DomainError('invalid-token', `This sign-in link ${reason}. ${hint}`)
}

export class OperatorSignIn {
  private code?: ExpiringSecret & { isUsed: boolean }
  private token?: ExpiringSecret

  /** Invalidates any earlier code. */
  issueCode(): string {
    const code = generateSecret()
    const expiresAt = Date.now() + CODE_LIFETIME_MINUTES * 60_000
    this.code = { hash: hashSecret(code), expiresAt, isUsed: false }
    return code
  }

  /** Returns the token. */
  exchangeCode(code: string): string {
    if (this.code?.hash !== hashSecret(code))
      throw createInvalidCodeError('is incomplete, or is from an earlier start of the service')
    if (this.code.isUsed) throw createInvalidCodeError('has already been used')
    if (Date.now() >= this.code.expiresAt)
      throw createInvalidCodeError(`expired after ${CODE_LIFETIME_MINUTES} minutes`)
    this.code.isUsed = true
    const token = generateSecret()
    this.token = { hash: hashSecret(token), expiresAt: Date.now() + TOKEN_LIFETIME_MS }
    return token
  }

  isValidToken(tokenHash: string): boolean {
    return this.token?.hash === tokenHash && Date.now() < this.token.expiresAt
  }
}
