/** Checks that every relative link, image and anchor in the manual resolves. */
import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import MarkdownIt from 'markdown-it'
import t from 'tap'

const parseMarkdown = (file: string) => new MarkdownIt().parse(readFileSync(file, 'utf8'), {})

/** GitHub derives an anchor from a heading's text in this way. */
function formatAnchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')
}

function listAnchors(file: string): string[] {
  return parseMarkdown(file).flatMap(({ type }, index, tokens) =>
    type === 'heading_open' ? formatAnchor(tokens[index + 1].content) : [],
  )
}

function listRelativeLinks(file: string): string[] {
  return parseMarkdown(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !URL.canParse(link))
}

function isLinkResolvable(file: string, link: string): boolean {
  const [path, anchor] = decodeURI(link).split('#')
  const targetFile = path ? join(dirname(file), path) : file
  return existsSync(targetFile) && (!anchor || listAnchors(targetFile).includes(anchor))
}

for (const file of globSync(['*.md', 'docs/*.md'])) {
  const brokenLinks = listRelativeLinks(file).filter((link) => !isLinkResolvable(file, link))
  t.strictSame(brokenLinks, [], `the links in ${file} resolve`)
}

t.test('the README links to every page in docs', async (t) => {
  const linkedFiles = listRelativeLinks('README.md').map((link) => join(link))
  const unlinkedFiles = globSync('docs/*.md').filter((file) => !linkedFiles.includes(file))
  t.strictSame(unlinkedFiles, [])
})
