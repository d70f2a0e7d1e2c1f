import { readFileSync } from 'node:fs'
import t from 'tap'

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'))

t.test('each npm script uses only syntax and programs that both sh and cmd have', async (t) => {
  for (const [name, script] of Object.entries(scripts)) {
    // cmd fails on `exec`, and runs the same command after `||`.
    for (const command of script.replace(/^exec (.+) \|\| \1$/, '$1').split(' && ')) {
      t.match(command, /^(node|npm|tap|prettier|oxlint)( [\w./-]+| "[\w./*={},-]+")*$/, name)
    }
  }
})
