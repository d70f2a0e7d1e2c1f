/** Prisma's ORM commands. The `prisma` package has a dependency that cannot be installed. */
import { runOrmBin } from '@prisma/orm-toolchain/cli'

process.env.PRISMA_DISABLE_TELEMETRY = '1'
process.argv.push('--config', 'prisma/prisma.config.ts')
await runOrmBin()
