/** Wakes one waiting loop. A notification that arrives between two waits ends the second at once. */
export class Wakeup {
  private pending = Promise.withResolvers<void>()

  notify(): void {
    this.pending.resolve()
  }

  /** Without `timeoutMs`, only `notify` ends the wait. */
  async wait(timeoutMs?: number): Promise<void> {
    const timer =
      timeoutMs === undefined ? undefined : setTimeout(() => this.notify(), timeoutMs).unref()
    await this.pending.promise
    clearTimeout(timer)
    this.pending = Promise.withResolvers()
  }
}
