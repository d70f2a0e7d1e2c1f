-- CreateTable
CREATE TABLE "campaigns" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "externalId" TEXT,
    "playersGiveDice" BOOLEAN NOT NULL DEFAULT false,
    "houseRules" JSON NOT NULL DEFAULT '{}',
    "gameTime" BIGINT NOT NULL DEFAULT 0,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "lastSeq" INTEGER NOT NULL DEFAULT 0,
    "importedSeq" INTEGER NOT NULL DEFAULT 0,
    "constructCount" INTEGER NOT NULL DEFAULT 0,
    "format" INTEGER NOT NULL,
    "absentSince" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "campaigns_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" UUID NOT NULL,
    "campaignId" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "constructs" (
    "campaignId" UUID NOT NULL,
    "id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "searchName" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "owner" TEXT,
    "hidden" BOOLEAN NOT NULL,
    "tags" TEXT[],
    "version" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "state" JSON NOT NULL,
    "design" JSON NOT NULL,
    "sheet" JSON NOT NULL,
    "notes" TEXT,
    "gmNotes" TEXT,

    CONSTRAINT "constructs_pkey" PRIMARY KEY ("campaignId","id")
);

-- CreateTable
CREATE TABLE "events" (
    "campaignId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "gameTime" BIGINT NOT NULL,
    "gameTimeBefore" BIGINT,
    "by" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "dice" JSON NOT NULL,
    "result" JSON,
    "secret" BOOLEAN NOT NULL,
    "secretTo" TEXT,
    "dailyKey" TEXT,
    "changeCount" INTEGER NOT NULL,
    "undoneBy" INTEGER,

    CONSTRAINT "events_pkey" PRIMARY KEY ("campaignId","seq")
);

-- CreateTable
CREATE TABLE "changes" (
    "campaignId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "constructId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "state" JSON,
    "hidden" BOOLEAN NOT NULL,
    "wasHidden" BOOLEAN NOT NULL,
    "before" JSON,

    CONSTRAINT "changes_pkey" PRIMARY KEY ("campaignId","seq","constructId")
);

-- CreateTable
CREATE TABLE "receipts" (
    "key" TEXT NOT NULL,
    "campaignId" UUID NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "answer" JSON NOT NULL,
    "constructIds" UUID[],
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "receipts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" UUID NOT NULL,
    "campaignId" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "types" TEXT[],
    "secret" TEXT NOT NULL,
    "cursor" INTEGER NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "lease" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "lastDelivery" JSON,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "campaigns_externalId_key" ON "campaigns"("externalId");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

-- CreateIndex
CREATE INDEX "tokens_campaignId_idx" ON "tokens"("campaignId");

-- CreateIndex
CREATE INDEX "constructs_kind_campaignId_id_idx" ON "constructs"("kind", "campaignId", "id");

-- CreateIndex
CREATE INDEX "constructs_status_campaignId_id_idx" ON "constructs"("status", "campaignId", "id");

-- CreateIndex
CREATE INDEX "constructs_owner_campaignId_id_idx" ON "constructs"("owner", "campaignId", "id");

-- CreateIndex
CREATE INDEX "constructs_tags_idx" ON "constructs" USING GIN ("tags");

-- CreateIndex
CREATE INDEX "events_type_campaignId_seq_idx" ON "events"("type", "campaignId", "seq");

-- CreateIndex
CREATE INDEX "events_dailyKey_campaignId_idx" ON "events"("dailyKey", "campaignId");

-- CreateIndex
CREATE INDEX "changes_constructId_campaignId_seq_idx" ON "changes"("constructId", "campaignId", "seq");

-- CreateIndex
CREATE INDEX "receipts_campaignId_idx" ON "receipts"("campaignId");

-- CreateIndex
CREATE INDEX "receipts_expiresAt_idx" ON "receipts"("expiresAt");

-- CreateIndex
CREATE INDEX "webhooks_campaignId_idx" ON "webhooks"("campaignId");

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_campaignId_fkey" FOREIGN KEY ("campaignId") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "constructs" ADD CONSTRAINT "constructs_campaignId_fkey" FOREIGN KEY ("campaignId") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "events" ADD CONSTRAINT "events_campaignId_fkey" FOREIGN KEY ("campaignId") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "receipts" ADD CONSTRAINT "receipts_campaignId_fkey" FOREIGN KEY ("campaignId") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_campaignId_fkey" FOREIGN KEY ("campaignId") REFERENCES "campaigns"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A construct is just over the size at which Postgres would compress it on every write.
ALTER TABLE "constructs" SET (toast_tuple_target = 8160);

-- Every search by tag reads the index's whole pending list, which is 4 MB by default.
ALTER INDEX "constructs_tags_idx" SET (gin_pending_list_limit = 64);

-- The statements above are version 0.1's migration. It then recorded the migration in this table.
CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY NOT NULL,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
);
INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
VALUES (gen_random_uuid(), 'checksum', '20270102150044_init', now(), 1);

-- One row for each table that format 2 alters.
INSERT INTO campaigns (id, name, format, "createdAt")
VALUES ('00000000-0000-7000-8000-000000000001', 'Format 1', 1, '2027-01-02 03:04:05.678');
INSERT INTO events ("campaignId", seq, type, at, "gameTime", by, summary, dice, secret, "changeCount")
SELECT id, 1, 'construct.created', "createdAt", 0, 'GM', 'Created', '[]', false, 1 FROM campaigns;
INSERT INTO changes ("campaignId", seq, "constructId", name, version, hidden, "wasHidden")
SELECT id, 1, '00000000-0000-7000-8000-000000000002', 'Golem', 1, false, false FROM campaigns;
INSERT INTO receipts (key, "campaignId", fingerprint, answer, "constructIds", "expiresAt")
SELECT 'key', id, 'fingerprint', '{"seq":1}', '{00000000-0000-7000-8000-000000000002}', "createdAt"
FROM campaigns;
