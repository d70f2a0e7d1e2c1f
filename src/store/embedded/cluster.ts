import { PGlite, type Extension } from '@electric-sql/pglite'
import { patchFileSystem, type FileSystemListener, type NodeFs } from './file-system.ts'

const SETTINGS = {
  fsync: 'on',
  // Emscripten's fdatasync does nothing, and its fallocate allocates no disk space.
  wal_sync_method: 'fsync',
  file_extend_method: 'write_zeros',
  // The kernel's page cache serves the rest, and WebAssembly memory never shrinks.
  shared_buffers: '8MB',
  maintenance_work_mem: '8MB',
  // These limit only the segments that a checkpoint recycles: PGlite starts no checkpoint itself.
  min_wal_size: '32MB',
  max_wal_size: '48MB',
  // ANALYZE samples 3,000 rows instead of 30,000.
  default_statistics_target: '10',
  log_min_messages: 'fatal',
  log_line_prefix: '',
}

const FATAL_LOG_LINE = /^(?:FATAL|PANIC): +(.*)/

/** The parts of the Emscripten module that PGlite's types omit. */
interface PostgresModule {
  NODEFS: NodeFs
  HEAPU8: Uint8Array
  /** The addresses of two of Postgres's global variables. */
  _InterruptPending: number
  _QueryCancelPending: number
}

export interface ClusterListener extends FileSystemListener {
  /** Must not return: PGlite ignores a crash, and then loops forever. */
  onCrash(cause: string): never
}

export interface Cluster {
  postgres: PGlite
  /** Sets or clears the flags with which Postgres's SIGINT handler cancels a statement. */
  setCancelPending(isPending: boolean): void
}

/** Opens Postgres with durable commits. By default PGlite passes `-F`, which disables fsync. */
export async function openCluster(path: string, listener: ClusterListener): Promise<Cluster> {
  const loadedModule = Promise.withResolvers<PostgresModule>()
  function patchModule(module: PostgresModule): void {
    patchFileSystem(module.NODEFS, listener)
    loadedModule.resolve(module)
  }

  // Only an extension can reach the module before crash recovery runs.
  const hooks: Extension = {
    name: 'hooks',
    setup: async (_postgres, options) => ({
      emscriptenOpts: {
        ...options,
        preRun: [...options.preRun, patchModule],
        onAbort: (cause: string) => listener.onCrash(`Postgres aborted ${cause}`),
      },
    }),
  }
  const postgres = await PGlite.create(path, {
    extensions: { hooks },
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
      ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ],
    onStderr(line) {
      const cause = FATAL_LOG_LINE.exec(line)?.[1]
      return cause !== undefined && listener.onCrash(cause)
    },
  })

  const module = await loadedModule.promise
  const { _InterruptPending: interruptAddress, _QueryCancelPending: cancelAddress } = module
  return {
    postgres,
    setCancelPending(isPending) {
      module.HEAPU8[cancelAddress] = Number(isPending)
      if (isPending) module.HEAPU8[interruptAddress] = 1
    },
  }
}
