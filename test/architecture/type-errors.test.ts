/**
 * Mistakes that must not compile. To add one, write it in a file in `type-errors/`, under a
 * `@ts-expect-error` comment: the compiler reports each such comment that suppresses no error.
 */
import { spawnSync } from 'node:child_process'
import t from 'tap'

const COMPILER = 'node_modules/typescript-7/bin/tsc'

t.test('the compiler rejects each marked mistake, and nothing else', async (t) => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [COMPILER, '--project', 'test/architecture/type-errors'],
    { encoding: 'utf8', timeout: 180_000 },
  )
  t.equal(stdout + stderr, '')
  t.equal(status, 0)
})
