#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/0a1e729c46b42e23749a31801d35ebc6b3230beb2b5ca21930603858ed2ef3d1/contract';
import endContract from '../../snapshots/0a1e729c46b42e23749a31801d35ebc6b3230beb2b5ca21930603858ed2ef3d1/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, rawSql, col, lit, primaryKey } from '@prisma/orm-postgres/migration';

export default class M extends Migration<never, End> {
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.createTable({
        schema: 'public',
        table: 'campaigns',
        columns: [
          col('absentSince', 'timestamp(3)', {
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('constructCount', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('createdAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('externalId', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('format', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('gameTime', 'int8', {
            notNull: true,
            default: lit('0'),
            codecRef: { codecId: 'pg/int8number@1' },
          }),
          col('houseRules', 'json', {
            notNull: true,
            default: lit({}),
            codecRef: { codecId: 'pg/json@1' },
          }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('importedSeq', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('lastSeq', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('playersGiveDice', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('revision', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['id'], { name: 'campaigns_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'changes',
        columns: [
          col('before', 'json', { codecRef: { codecId: 'pg/json@1' } }),
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('constructId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('hidden', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('seq', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('state', 'json', { codecRef: { codecId: 'pg/json@1' } }),
          col('version', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('wasHidden', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'seq', 'constructId'], { name: 'changes_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'constructs',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('createdAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('design', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('gmNotes', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('hidden', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('kind', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('notes', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('owner', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('searchName', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('sheet', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('state', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('status', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('tags', 'text[]', { codecRef: { codecId: 'pg/text@1', many: true } }),
          col('updatedAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('version', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'id'], { name: 'constructs_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'events',
        columns: [
          col('at', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('by', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('changeCount', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('dailyKey', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('dice', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('gameTime', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('gameTimeBefore', 'int8', { codecRef: { codecId: 'pg/int8number@1' } }),
          col('result', 'json', { codecRef: { codecId: 'pg/json@1' } }),
          col('secret', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('secretTo', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('seq', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('summary', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('type', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('undoneBy', 'int4', { codecRef: { codecId: 'pg/int4@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'seq'], { name: 'events_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'receipts',
        columns: [
          col('answer', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('constructIds', 'uuid[]', { codecRef: { codecId: 'pg/uuid@1', many: true } }),
          col('expiresAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('fingerprint', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('key', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['key'], { name: 'receipts_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'tokens',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('createdAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('expiresAt', 'timestamp(3)', {
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('hash', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('role', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'], { name: 'tokens_pkey' })],
      }),
      this.createTable({
        schema: 'public',
        table: 'webhooks',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('createdAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('cursor', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('disabled', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('dueAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('failures', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('format', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('lastDelivery', 'json', { codecRef: { codecId: 'pg/json@1' } }),
          col('lease', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('secret', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('types', 'text[]', { codecRef: { codecId: 'pg/text@1', many: true } }),
          col('url', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'], { name: 'webhooks_pkey' })],
      }),
      this.createIndex({
        schema: 'public',
        table: 'campaigns',
        index: 'campaigns_externalId_key',
        columns: ['externalId'],
        extras: { unique: true },
      }),
      this.createIndex({
        schema: 'public',
        table: 'changes',
        index: 'changes_constructId_campaignId_seq_idx',
        columns: ['constructId', 'campaignId', 'seq'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_kind_campaignId_id_idx',
        columns: ['kind', 'campaignId', 'id'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_owner_campaignId_id_idx',
        columns: ['owner', 'campaignId', 'id'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_status_campaignId_id_idx',
        columns: ['status', 'campaignId', 'id'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_tags_idx',
        columns: ['tags'],
        extras: { type: 'gin', options: { gin_pending_list_limit: '64' } },
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_dailyKey_campaignId_idx',
        columns: ['dailyKey', 'campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_type_campaignId_seq_idx',
        columns: ['type', 'campaignId', 'seq'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'receipts',
        index: 'receipts_campaignId_idx',
        columns: ['campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'receipts',
        index: 'receipts_expiresAt_idx',
        columns: ['expiresAt'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'tokens',
        index: 'tokens_campaignId_idx',
        columns: ['campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'tokens',
        index: 'tokens_hash_key',
        columns: ['hash'],
        extras: { unique: true },
      }),
      this.createIndex({
        schema: 'public',
        table: 'webhooks',
        index: 'webhooks_campaignId_idx',
        columns: ['campaignId'],
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'constructs',
        foreignKey: {
          name: 'constructs_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'events',
        foreignKey: {
          name: 'events_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'receipts',
        foreignKey: {
          name: 'receipts_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'tokens',
        foreignKey: {
          name: 'tokens_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'webhooks',
        foreignKey: {
          name: 'webhooks_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      // A construct is just over the size at which Postgres would compress it on every write.
      rawSql({
        id: 'storage.constructs.toast_tuple_target',
        label: 'Set toast_tuple_target on constructs',
        operationClass: 'additive',
        target: { id: 'postgres' },
        precheck: [],
        execute: [
          {
            description: 'set toast_tuple_target',
            sql: 'ALTER TABLE "public"."constructs" SET (toast_tuple_target = 8160)',
          },
        ],
        postcheck: [],
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
