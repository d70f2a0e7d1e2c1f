#!/usr/bin/env -S node
import type { Contract as Start } from '../../snapshots/0a1e729c46b42e23749a31801d35ebc6b3230beb2b5ca21930603858ed2ef3d1/contract';
import startContract from '../../snapshots/0a1e729c46b42e23749a31801d35ebc6b3230beb2b5ca21930603858ed2ef3d1/contract.json' with { type: 'json' };
import type { Contract as End } from '../../snapshots/d5278a53e1c762cb7bba8d5b7dc766d95772e53429c8902b9ccdee7b483fdc8c/contract';
import endContract from '../../snapshots/d5278a53e1c762cb7bba8d5b7dc766d95772e53429c8902b9ccdee7b483fdc8c/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, lit, primaryKey, sql } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      ...this.renameTable({ schema: 'public', table: 'receipts', to: 'idempotency_records' }),
      ...this.renameColumn({
        schema: 'public',
        table: 'idempotency_records',
        column: 'answer',
        to: 'result',
      }),
      ...this.renameColumn({
        schema: 'public',
        table: 'idempotency_records',
        column: 'constructIds',
        to: 'entityIds',
      }),
      ...this.renameColumn({
        schema: 'public',
        table: 'changes',
        column: 'constructId',
        to: 'entityId',
      }),
      ...this.renameColumn({
        schema: 'public',
        table: 'constructs',
        column: 'owner',
        to: 'ownerId',
      }),
      this.dropConstraint({
        schema: 'public',
        table: 'constructs',
        constraint: 'constructs_campaignId_fkey',
        kind: 'foreignKey',
      }),
      this.dropConstraint({
        schema: 'public',
        table: 'events',
        constraint: 'events_campaignId_fkey',
        kind: 'foreignKey',
      }),
      this.dropIndex({ schema: 'public', table: 'campaigns', index: 'campaigns_externalId_key' }),
      this.dropIndex({
        schema: 'public',
        table: 'changes',
        index: 'changes_constructId_campaignId_seq_idx',
      }),
      this.dropIndex({ schema: 'public', table: 'constructs', index: 'constructs_tags_idx' }),
      this.dropColumn({ schema: 'public', table: 'events', column: 'changeCount' }),
      this.dropIndex({
        schema: 'public',
        table: 'events',
        index: 'events_dailyKey_campaignId_idx',
      }),
      this.dropIndex({ schema: 'public', table: 'tokens', index: 'tokens_hash_key' }),
      this.dropColumn({ schema: 'public', table: 'webhooks', column: 'lease' }),
      this.createTable({
        schema: 'public',
        table: 'crafters',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('document', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'id'])],
      }),
      this.createTable({
        schema: 'public',
        table: 'leases',
        columns: [
          col('expiresAt', 'timestamp(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
          }),
          col('holderId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['name'])],
      }),
      this.createTable({
        schema: 'public',
        table: 'players',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('externalId', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('externalName', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('hasToken', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('hidden', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('isRemoved', 'bool', { notNull: true, codecRef: { codecId: 'pg/bool@1' } }),
          col('mergedInto', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'id'])],
      }),
      this.createTable({
        schema: 'public',
        table: 'projects',
        columns: [
          col('campaignId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('crafterId', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('document', 'json', { notNull: true, codecRef: { codecId: 'pg/json@1' } }),
          col('id', 'uuid', { notNull: true, codecRef: { codecId: 'pg/uuid@1' } }),
          col('status', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['campaignId', 'id'])],
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('archived', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('craftersRevision', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('deletedAt', 'timestamp(3)', {
          codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('epoch', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('externalGmRole', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('formerExternalId', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'campaigns',
        column: col('playersRevision', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('changedFields', 'text[]', { codecRef: { codecId: 'pg/text@1', many: true } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('dice', 'json', { codecRef: { codecId: 'pg/json@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('entityType', 'text', {
          notNull: true,
          default: lit('construct'),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('isConcealed', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('isMaskedNow', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('labels', 'json', { codecRef: { codecId: 'pg/json@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('masked', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('partIndex', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('publicType', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('result', 'json', { codecRef: { codecId: 'pg/json@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('size', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('summary', 'text', {
          notNull: true,
          default: lit(''),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('transition', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'changes',
        column: col('type', 'text', {
          notNull: true,
          default: lit(''),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('archived', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('creatorId', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('externalId', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('imageUrl', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('isTimeDependent', 'bool', {
          notNull: true,
          default: lit(true),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('location', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('masked', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('masterId', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('metadata', 'json', {
          notNull: true,
          default: lit({}),
          codecRef: { codecId: 'pg/json@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('searchLocation', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('searchMaterials', 'text[]', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/text@1', many: true },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('searchTags', 'text[]', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/text@1', many: true },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('searchTypes', 'text[]', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/text@1', many: true },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'constructs',
        column: col('sortKey', 'bytea', { codecRef: { codecId: 'pg/bytea@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('actorKey', 'text', {
          notNull: true,
          default: lit(''),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('format', 'int4', {
          notNull: true,
          default: lit(1),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('isIndivisible', 'bool', {
          notNull: true,
          default: lit(false),
          codecRef: { codecId: 'pg/bool@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('parentSeq', 'int4', { codecRef: { codecId: 'pg/int4@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('publicPartCount', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('publicType', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('size', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'events',
        column: col('tokenId', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'tokens',
        column: col('createdBy', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'tokens',
        column: col('issuerIds', 'uuid[]', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/uuid@1', many: true },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'tokens',
        column: col('playerId', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('createdBy', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('delayMs', 'int4', {
          notNull: true,
          default: lit(3600000),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('deliveries', 'json', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/json@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('failingSince', 'timestamp(3)', {
          codecRef: { codecId: 'pg/timestamp-date@1', typeParams: { precision: 3 } },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('failureStreak', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('issuerIds', 'uuid[]', {
          notNull: true,
          default: lit([]),
          codecRef: { codecId: 'pg/uuid@1', many: true },
        }),
      }),
      this.addColumn({
        schema: 'public',
        table: 'webhooks',
        column: col('leaseId', 'uuid', { codecRef: { codecId: 'pg/uuid@1' } }),
      }),
      this.dropNotNull({ schema: 'public', table: 'changes', column: 'version' }),
      this.setNotNull({ schema: 'public', table: 'constructs', column: 'tags' }),
      this.setNotNull({ schema: 'public', table: 'idempotency_records', column: 'entityIds' }),
      this.setNotNull({ schema: 'public', table: 'webhooks', column: 'types' }),
      this.addUnique({
        schema: 'public',
        table: 'campaigns',
        constraint: 'campaigns_externalId_key',
        columns: ['externalId'],
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'changes',
        constraint: 'changes_changedFields_elem_not_null_e9400b21',
        expression: sql`array_position("changedFields", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'constructs',
        constraint: 'constructs_searchMaterials_elem_not_null_56efe2f4',
        expression: sql`array_position("searchMaterials", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'constructs',
        constraint: 'constructs_searchTags_elem_not_null_d570ed52',
        expression: sql`array_position("searchTags", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'constructs',
        constraint: 'constructs_searchTypes_elem_not_null_901e7bac',
        expression: sql`array_position("searchTypes", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'constructs',
        constraint: 'constructs_tags_elem_not_null_aecbe9e2',
        expression: sql`array_position("tags", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'idempotency_records',
        constraint: 'idempotency_records_entityIds_elem_not_null_78520e6f',
        expression: sql`array_position("entityIds", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'tokens',
        constraint: 'tokens_issuerIds_elem_not_null_1a186250',
        expression: sql`array_position("issuerIds", NULL) IS NULL`,
      }),
      this.addUnique({
        schema: 'public',
        table: 'tokens',
        constraint: 'tokens_hash_key',
        columns: ['hash'],
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'webhooks',
        constraint: 'webhooks_issuerIds_elem_not_null_1a186250',
        expression: sql`array_position("issuerIds", NULL) IS NULL`,
      }),
      this.addCheckConstraint({
        schema: 'public',
        table: 'webhooks',
        constraint: 'webhooks_types_elem_not_null_5125500c',
        expression: sql`array_position("types", NULL) IS NULL`,
      }),
      this.createIndex({
        schema: 'public',
        table: 'changes',
        index: 'changes_entityId_type_campaignId_seq_idx_80016d44',
        columns: ['entityId', 'type', 'campaignId', 'seq'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'changes',
        index: 'changes_public_f6d3f71b',
        columns: ['entityId', 'publicType', 'campaignId', 'seq'],
        extras: { where: sql`"publicType" IS NOT NULL AND NOT "isConcealed"` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_by_name_f57d6b2a',
        columns: ['campaignId', 'sortKey', 'id'],
        extras: { where: sql`"sortKey" IS NOT NULL` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_external_id_cb471526',
        columns: ['externalId', 'campaignId'],
        extras: { where: sql`"externalId" IS NOT NULL` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_searchTags_idx_3d842ad2',
        columns: ['searchTags'],
        extras: { type: 'gin', options: { gin_pending_list_limit: '64' } },
      }),
      this.createIndex({
        schema: 'public',
        table: 'constructs',
        index: 'constructs_time_dependent_6dc10d6a',
        columns: ['isTimeDependent', 'campaignId', 'id'],
        extras: { where: sql`"isTimeDependent"` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'crafters',
        index: 'crafters_campaignId_idx_3aacd648',
        columns: ['campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_actorKey_campaignId_seq_idx_a25cfbb6',
        columns: ['actorKey', 'campaignId', 'seq'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_daily_key_6ef72241',
        columns: ['dailyKey', 'campaignId'],
        extras: { where: sql`"dailyKey" IS NOT NULL` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_public_19c22be0',
        columns: ['publicType', 'campaignId', 'seq'],
        extras: { where: sql`"publicPartCount" > 0` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'events',
        index: 'events_secret_to_fd2c2a5c',
        columns: ['secretTo', 'type', 'campaignId', 'seq'],
        extras: { where: sql`"secretTo" IS NOT NULL` },
      }),
      this.createIndex({
        schema: 'public',
        table: 'players',
        index: 'players_campaignId_idx_3aacd648',
        columns: ['campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'projects',
        index: 'projects_campaignId_idx_3aacd648',
        columns: ['campaignId'],
      }),
      this.createIndex({
        schema: 'public',
        table: 'projects',
        index: 'projects_status_campaignId_crafterId_idx_c7b16ce1',
        columns: ['status', 'campaignId', 'crafterId'],
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'crafters',
        foreignKey: {
          name: 'crafters_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'players',
        foreignKey: {
          name: 'players_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'public',
        table: 'projects',
        foreignKey: {
          name: 'projects_campaignId_fkey',
          columns: ['campaignId'],
          references: { schema: 'public', table: 'campaigns', columns: ['id'] },
          onDelete: 'cascade',
          onUpdate: 'cascade',
        },
      }),
      this.renameIndex({
        schema: 'public',
        table: 'constructs',
        from: 'constructs_kind_campaignId_id_idx',
        to: 'constructs_kind_campaignId_id_idx_6bdd273f',
      }),
      this.renameIndex({
        schema: 'public',
        table: 'constructs',
        from: 'constructs_status_campaignId_id_idx',
        to: 'constructs_status_campaignId_id_idx_a06d4c9a',
      }),
      this.renameIndex({
        schema: 'public',
        table: 'events',
        from: 'events_type_campaignId_seq_idx',
        to: 'events_type_campaignId_seq_idx_52cae56c',
      }),
      this.renameIndex({
        schema: 'public',
        table: 'tokens',
        from: 'tokens_campaignId_idx',
        to: 'tokens_campaignId_idx_3aacd648',
      }),
      this.renameIndex({
        schema: 'public',
        table: 'webhooks',
        from: 'webhooks_campaignId_idx',
        to: 'webhooks_campaignId_idx_3aacd648',
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
