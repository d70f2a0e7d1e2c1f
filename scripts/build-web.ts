import { readFileSync, writeFileSync } from 'node:fs'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { build } from 'esbuild'

/** Bundles the web client and the typed client into dist/web, with the compressed copies that the server sends. */
export async function buildWebClient(): Promise<void> {
  const { metafile } = await build({
    entryPoints: [
      { in: 'src/web/main.tsx', out: 'page' },
      { in: 'src/client/index.ts', out: 'golemworks-client' },
      { in: 'src/web/styles/index.css', out: 'page' },
      { in: 'src/web/index.html', out: 'index' },
      { in: 'src/web/icon.svg', out: 'icon' },
    ],
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: 'dist/web',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    metafile: true,
  })
  for (const path of Object.keys(metafile.outputs)) {
    const content = readFileSync(path)
    writeFileSync(`${path}.br`, brotliCompressSync(content))
    writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }))
  }
}
