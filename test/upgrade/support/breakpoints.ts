/** Triggers that block start-up inside a transaction, so that a test can act at a known statement. */
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from 'pg'
import { POSTGRES_URL } from '../../support/databases.ts'
import { waitUntil } from '../../support/streams.ts'

const WAIT_FOR_LOCK = 'PERFORM pg_advisory_xact_lock(hashtext(name));'

/** The embedded database has one session, so it communicates through files in its directory. */
const WAIT_FOR_FILE_REMOVAL = `
  EXECUTE format('COPY (SELECT) TO %L', current_setting('data_directory') || '/' || name || '.reached');
  WHILE (pg_stat_file(name || '.enabled', true)).size IS NOT NULL LOOP
    PERFORM pg_sleep(0.05);
  END LOOP;`

/**
 * `migration` blocks at the first new index, after tables and columns have changed. `upgrade` blocks
 * at the last statement of a campaign's upgrade, if another campaign is already upgraded.
 */
export const CREATE_BREAKPOINTS = `
  CREATE SCHEMA breakpoints;
  CREATE FUNCTION breakpoints.wait_at(name text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    ${POSTGRES_URL ? WAIT_FOR_LOCK : WAIT_FOR_FILE_REMOVAL}
  END $$;

  CREATE FUNCTION breakpoints.block_migration() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
    IF to_regclass('public.receipts') IS NULL THEN PERFORM breakpoints.wait_at('migration'); END IF;
  END $$;
  CREATE EVENT TRIGGER block_migration ON ddl_command_end WHEN TAG IN ('CREATE INDEX')
    EXECUTE FUNCTION breakpoints.block_migration();

  CREATE FUNCTION breakpoints.block_upgrade() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF EXISTS (SELECT FROM public.campaigns WHERE format = 2) THEN
      PERFORM breakpoints.wait_at('upgrade');
    END IF;
    RETURN NEW;
  END $$;
  CREATE TRIGGER block_upgrade BEFORE UPDATE OF format ON public.campaigns
    FOR EACH ROW EXECUTE FUNCTION breakpoints.block_upgrade();`

async function enableLockBreakpoint(databaseUrl, name) {
  const client = new Client(databaseUrl)
  await client.connect()
  await client.query('SELECT pg_advisory_lock(hashtext($1))', [name])
  async function countBlockedSessions() {
    const { rowCount } = await client.query(
      `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    )
    return rowCount
  }
  return {
    waitUntilBlocked: (sessionCount = 1) =>
      waitUntil(async () => (await countBlockedSessions()) >= sessionCount),
    disable: () => client.end(),
  }
}

function enableFileBreakpoint(dataDirectory, name) {
  const path = join(dataDirectory, 'postgres', name)
  writeFileSync(`${path}.enabled`, '')
  rmSync(`${path}.reached`, { force: true })
  return {
    waitUntilBlocked: () => waitUntil(() => existsSync(`${path}.reached`)),
    disable: () => rmSync(`${path}.enabled`, { force: true }),
  }
}

export async function enableBreakpoint(t, { DATABASE_URL, DATA_DIR }, name) {
  const breakpoint = DATABASE_URL
    ? await enableLockBreakpoint(DATABASE_URL, name)
    : enableFileBreakpoint(DATA_DIR, name)
  t.teardown(breakpoint.disable)
  return breakpoint
}
