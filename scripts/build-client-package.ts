/** Packs `golemworks-client`: the compiled client as one module with no dependencies, and its types. */
import { execSync } from 'node:child_process'
import {
  cpSync,
  globSync,
  mkdirSync,
  mkdtempDisposableSync,
  readFileSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'
import packageJson from '../package.json' with { type: 'json' }

const PACKAGE_NAME = 'golemworks-client'

/** The packages that the client's types import. Their other files would add 250 KB to an install. */
const VENDORED_DECLARATIONS = {
  'openapi-fetch': 'dist/index.d.mts',
  'openapi-typescript-helpers': 'dist/index.d.mts',
}
const INCLUDED_PACKAGES = [...Object.keys(VENDORED_DECLARATIONS), 'eventsource-parser']

const MANIFEST = {
  name: PACKAGE_NAME,
  version: packageJson.version,
  description: 'The typed client of Golemworks, for Node and browsers',
  license: packageJson.license,
  type: 'module',
  engines: packageJson.engines,
  sideEffects: false,
  exports: { '.': { types: './index.d.ts', default: './index.js' } },
}

function copyDeclaration(sourcePath: string, outputPath: string): void {
  // Indentation with spaces is a quarter of the generated types.
  let text = readFileSync(sourcePath, 'utf8').replaceAll('    ', '\t')
  for (const name of Object.keys(VENDORED_DECLARATIONS))
    text = text.replaceAll(`from '${name}'`, `from './${name}.js'`)
  mkdirSync(dirname(outputPath), { recursive: true })
  writeFileSync(outputPath, text)
}

/** Reads dist/client, and writes the tarball to dist/web, from which the service serves it. */
export async function buildClientPackage(): Promise<void> {
  using directory = mkdtempDisposableSync(join(tmpdir(), `${PACKAGE_NAME}-`))
  const resolveOutput = (path: string): string => join(directory.path, path)

  await build({
    entryPoints: ['dist/client/index.js'],
    outfile: resolveOutput('index.js'),
    bundle: true,
    format: 'esm',
  })
  for (const path of globSync('**/*.d.ts', { cwd: 'dist/client' }))
    copyDeclaration(join('dist/client', path), resolveOutput(path))
  for (const [name, path] of Object.entries(VENDORED_DECLARATIONS))
    copyDeclaration(join('node_modules', name, path), resolveOutput(`${name}.d.ts`))
  cpSync('LICENSE', resolveOutput('LICENSE'))
  for (const name of INCLUDED_PACKAGES)
    cpSync(join('node_modules', name, 'LICENSE'), resolveOutput(`licenses/${name}`))
  writeFileSync(resolveOutput('package.json'), JSON.stringify(MANIFEST, null, 2))

  // The flags override those that an enclosing `npm pack` or `npm install -g` passes in the environment.
  execSync('npm pack --pack-destination=. --dry-run=false --global=false --loglevel=error', {
    cwd: directory.path,
  })
  cpSync(resolveOutput(`${PACKAGE_NAME}-${MANIFEST.version}.tgz`), `dist/web/${PACKAGE_NAME}.tgz`)
}
