/**
 * Returns a signal that aborts on SIGTERM, SIGINT or SIGHUP, with that name as its reason. The
 * handlers stay installed, because npm forwards a duplicate of a terminal's or systemd's signal.
 */
export function createShutdownSignal(): AbortSignal {
  const controller = new AbortController()
  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(name, () => controller.abort(name))
  return controller.signal
}
