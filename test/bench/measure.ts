import { ROUND_COUNT } from './options.ts'

export const createArray = (count, createItem) =>
  Array.from({ length: count }, (_, index) => createItem(index))

export function computeMedian(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/**
 * Returns the median of `measure(subject, seconds)` for each of `subjects`. Their rounds alternate,
 * after a warm-up round of twice the duration.
 */
export async function compareSubjects(subjects, measure, seconds) {
  for (const subject of subjects) await measure(subject, 2 * seconds)
  const results = subjects.map(() => [])
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [index, subject] of subjects.entries()) {
      results[index].push(await measure(subject, seconds))
    }
  }
  return results.map(computeMedian)
}

/** Returns the median duration of `task` in milliseconds. */
export async function measureDuration(task, runCount = 5) {
  const durations = []
  for (let run = 0; run < runCount; run++) {
    const start = performance.now()
    await task()
    durations.push(performance.now() - start)
  }
  return computeMedian(durations)
}
