/** Reads the memory of a process and its descendants from Linux's /proc. */
import { readdirSync, readFileSync } from 'node:fs'

const SAMPLE_INTERVAL_MS = 20

/** Returns the text of `status` for `pid` and each of its descendants. */
function readStatuses(pid) {
  try {
    const childPids = readdirSync(`/proc/${pid}/task`).flatMap(
      (threadId) => readProcFile(`${pid}/task/${threadId}/children`).match(/\d+/g) ?? [],
    )
    return [readProcFile(`${pid}/status`), ...childPids.flatMap(readStatuses)]
  } catch (error) {
    return handleExitedProcess(error, [])
  }
}

function readProcFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8')
  } catch (error) {
    return handleExitedProcess(error, '')
  }
}

function handleExitedProcess(error, fallback) {
  if (error.code === 'ENOENT' || error.code === 'ESRCH') return fallback
  throw error
}

function sumMegabytes(statuses, field) {
  const pattern = new RegExp(`^${field}:\\s*(\\d+) kB`, 'm')
  return statuses.reduce((sum, status) => sum + Number(pattern.exec(status)?.[1] ?? 0), 0) / 1024
}

/** Polls, so that the peak includes a child process that has since exited. */
export function monitorMemory(pid) {
  let peakMb = 0
  function readMemory() {
    const statuses = readStatuses(pid)
    peakMb = Math.max(peakMb, sumMegabytes(statuses, 'VmHWM'))
    return { residentMb: sumMegabytes(statuses, 'VmRSS'), peakMb }
  }
  const timer = setInterval(readMemory, SAMPLE_INTERVAL_MS)
  return { readMemory, stop: () => clearInterval(timer) }
}
