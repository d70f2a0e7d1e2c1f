services:
  golemworks:
    build: .
    env_file:
      - path: .env
        required: false
    # These override .env, so that they match the port mapping, the health check and the volumes.
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATA_DIR: /data
      ADMIN_TOKEN: ${ADMIN_TOKEN:?Set ADMIN_TOKEN in .env, to the output of openssl rand -hex 32}
      DATABASE_URL: postgres://golemworks@postgres/golemworks
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: &postgres-image postgres:19
    environment:
      POSTGRES_USER: golemworks
      POSTGRES_PASSWORD: *password
    volumes:
      # PGDATA is 19/docker in this volume. Postgres 17 used the volume's root directory.
      - postgres:/var/lib/postgresql
    depends_on:
      postgres-upgrade-check:
        condition: service_completed_successfully
    healthcheck: &postgres-healthcheck
      test: pg_isready --host 127.0.0.1 --username golemworks
      interval: 5s
      retries: 12
    restart: unless-stopped

  # The image also rejects a Postgres 17 cluster, but in a restart loop and without the upgrade step.
  postgres-upgrade-check:
    image: *postgres-image
    volumes:
      - postgres:/var/lib/postgresql:ro
    entrypoint: [bash, -euc]
    command:
      - |
        if [[ -s /var/lib/postgresql/PG_VERSION && ! -s $$PGDATA/PG_VERSION ]]; then
          echo "The volume 'postgres' contains a Postgres $$(< /var/lib/postgresql/PG_VERSION) cluster, which Postgres $$PG_MAJOR cannot open. The data is unchanged."
          echo 'Follow "Upgrading the Compose volume" in docs/operation.md:'
          echo '  docker compose down'
          echo '  docker compose run --rm postgres-upgrade'
          echo '  docker compose --profile upgrade down'
          exit 1
        fi >&2

  # Restores into a staging directory and renames it to PGDATA last, so that an interrupted
  # upgrade never leaves an incomplete cluster in PGDATA.
  postgres-upgrade:
    profiles: [upgrade]
    image: *postgres-image
    user: postgres
    environment:
      PGUSER: golemworks
      PGPASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql
    depends_on:
      postgres-17:
        condition: service_healthy
    entrypoint: [bash, -o, pipefail, -euc]
    command:
      - |
        if [[ -s $$PGDATA/PG_VERSION ]]; then
          echo "$$PGDATA already contains a cluster. Nothing was changed." >&2
          exit 1
        fi
        # Hashes the table rows and sequence values. The rest of a dump varies with the server version.
        compute_checksum() {
          pg_dumpall "$$@" |
            sed -n '/^COPY .* FROM stdin;$$/,/^\\\.$$/p; /^SELECT pg_catalog.setval/p' |
            LC_ALL=C sort | sha256sum
        }
        staging_directory=$$PGDATA.partial
        rm -rf "$$staging_directory"
        initdb --auth trust --username golemworks --no-instructions "$$staging_directory"
        echo 'host all all all scram-sha-256' >> "$$staging_directory/pg_hba.conf"
        pg_ctl start --pgdata "$$staging_directory" --options '-c listen_addresses='
        # initdb has already created the role golemworks.
        pg_dumpall --host postgres-17 | sed '0,/^CREATE ROLE golemworks;$$/{//d}' |
          psql --quiet --output /dev/null --set ON_ERROR_STOP=1 postgres
        expected_checksum=$$(compute_checksum --host postgres-17)
        actual_checksum=$$(compute_checksum)
        vacuumdb --all --analyze-only --quiet
        pg_ctl stop --pgdata "$$staging_directory" --timeout 600
        if [[ $$actual_checksum != "$$expected_checksum" ]]; then
          echo 'The checksum of the restored data differs from the original. The Postgres 17 cluster is unchanged.' >&2
          exit 1
        fi
        mv --no-target-directory "$$staging_directory" "$$PGDATA"
        echo 'The upgrade is complete: the checksums match. The Postgres 17 cluster is still in the volume.'

  postgres-17:
    profiles: [upgrade]
    image: postgres:17
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck: *postgres-healthcheck
    # postmaster.pid does not prevent a server in another container from opening the same cluster.
    entrypoint: [bash, -euc]
    command:
      - |
        if getent hosts postgres. > /dev/null; then
          echo "The service 'postgres' is running. Run 'docker compose down' first." >&2
          exit 1
        fi
        exec docker-entrypoint.sh postgres

volumes:
  postgres:
