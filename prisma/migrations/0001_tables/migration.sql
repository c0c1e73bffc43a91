-- CreateEnum
CREATE TYPE "access" AS ENUM ('member', 'designer', 'administrator');

-- CreateTable
CREATE TABLE "attachment" (
    "id" UUID NOT NULL,
    "uploader" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "attachment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attachment_use" (
    "attachment_id" UUID NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "field" TEXT NOT NULL,

    CONSTRAINT "attachment_use_pkey" PRIMARY KEY ("attachment_id","instance_id","field")
);

-- CreateTable
CREATE TABLE "process_define" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "category" TEXT,
    "content" JSON NOT NULL,
    "original" JSON,
    "children" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "note" TEXT,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "retired" BOOLEAN NOT NULL DEFAULT false,
    "published_by" TEXT NOT NULL,
    "published_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "process_define_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "version_counter" (
    "name" TEXT NOT NULL,
    "last" INTEGER NOT NULL,

    CONSTRAINT "version_counter_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "process_design" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "category" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "created_by" TEXT NOT NULL,
    "updated_by" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "published_version" INTEGER,
    "published_revision" INTEGER,

    CONSTRAINT "process_design_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "design_snapshot" (
    "design_id" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "content" JSON NOT NULL,
    "saved_by" TEXT NOT NULL,
    "saved_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "design_snapshot_pkey" PRIMARY KEY ("design_id","revision")
);

-- CreateTable
CREATE TABLE "api_key" (
    "id" SERIAL NOT NULL,
    "key_hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "scopes" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "last_used_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_key_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook" (
    "id" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "events" TEXT[],
    "flows" TEXT[],
    "hidden_fields" BOOLEAN NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "sealed_secret" TEXT NOT NULL,
    "sealed_old_secret" TEXT,
    "old_secret_until" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_delivery" (
    "id" BIGSERIAL NOT NULL,
    "webhook_id" UUID NOT NULL,
    "event_id" TEXT NOT NULL,
    "instance_id" BIGINT NOT NULL,
    "parcel" JSON NOT NULL,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "tried_at" TIMESTAMPTZ(3) NOT NULL,
    "status" INTEGER,
    "problem" TEXT,

    CONSTRAINT "webhook_delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "feed_clock" (
    "server_started_at" TIMESTAMPTZ(6) NOT NULL,
    "shift" BIGINT NOT NULL,

    CONSTRAINT "feed_clock_pkey" PRIMARY KEY ("server_started_at")
);

-- CreateTable
CREATE TABLE "job" (
    "id" BIGSERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT,
    "instance_id" BIGINT,
    "connection" TEXT,
    "lane" TEXT,
    "payload" JSON NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leased" BOOLEAN NOT NULL DEFAULT false,
    "stopped" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "connection" (
    "name" TEXT NOT NULL,
    "base_url" TEXT NOT NULL,
    "header_names" TEXT[],
    "sealed_headers" TEXT,
    "concurrency" INTEGER NOT NULL,

    CONSTRAINT "connection_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "call_attempt" (
    "instance_id" BIGINT NOT NULL,
    "id" BIGSERIAL NOT NULL,
    "call" INTEGER NOT NULL,
    "leg" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ(3),
    "duration_ms" INTEGER,
    "outcome" TEXT NOT NULL,
    "status" INTEGER,
    "problem" TEXT,
    "message" TEXT,

    CONSTRAINT "call_attempt_pkey" PRIMARY KEY ("instance_id","id")
);

-- CreateTable
CREATE TABLE "call_report" (
    "instance_id" BIGINT NOT NULL,
    "call" INTEGER NOT NULL,
    "heeded" BOOLEAN NOT NULL,
    "outcome" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "call_report_pkey" PRIMARY KEY ("instance_id","call","heeded")
);

-- CreateTable
CREATE TABLE "installation" (
    "id" UUID NOT NULL,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "person" (
    "id" TEXT NOT NULL DEFAULT (gen_random_uuid())::text,
    "username" TEXT NOT NULL,
    "handle" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT,
    "active" BOOLEAN NOT NULL DEFAULT true,
    "access" "access" NOT NULL DEFAULT 'member',
    "manager" TEXT,
    "departments" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "roles" JSONB NOT NULL DEFAULT '[]',
    "posts" JSONB NOT NULL DEFAULT '[]',
    "email_verified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "department" (
    "name" TEXT NOT NULL,
    "parent" TEXT,
    "heads" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "supervisors" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "former_names" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "department_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "stand_in" (
    "id" SERIAL NOT NULL,
    "holder" TEXT NOT NULL,
    "deputy" TEXT NOT NULL,
    "flows" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "starts_at" TIMESTAMPTZ(3),
    "ends_at" TIMESTAMPTZ(3),
    "enabled" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "stand_in_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "directory" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "revision" BIGSERIAL NOT NULL,
    "calendar" JSONB,

    CONSTRAINT "directory_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "person_id" TEXT NOT NULL,
    "ip_address" TEXT,
    "user_agent" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "account" (
    "id" TEXT NOT NULL DEFAULT (gen_random_uuid())::text,
    "person_id" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "password" TEXT,
    "access_token" TEXT,
    "refresh_token" TEXT,
    "id_token" TEXT,
    "scope" TEXT,
    "access_token_expires_at" TIMESTAMPTZ(3),
    "refresh_token_expires_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sign_in_link" (
    "token_hash" TEXT NOT NULL,
    "username" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sign_in_link_pkey" PRIMARY KEY ("token_hash")
);

-- CreateTable
CREATE TABLE "password_tries" (
    "id" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "password_tries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_entry" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT,
    "details" JSON,

    CONSTRAINT "audit_entry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "secret_check" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "fingerprint" TEXT NOT NULL,
    "sealed" TEXT,

    CONSTRAINT "secret_check_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "process_instance" (
    "id" BIGSERIAL NOT NULL,
    "define_id" INTEGER NOT NULL,
    "subflows" JSON,
    "starter" TEXT NOT NULL,
    "business_key" TEXT,
    "status" TEXT NOT NULL,
    "state" JSON NOT NULL,
    "actions" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),
    "insiders" JSONB,
    "has_queue" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "process_instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "history" (
    "instance_id" BIGINT NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "events" JSON NOT NULL,
    "names" JSON NOT NULL,
    "position" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "history_pkey" PRIMARY KEY ("instance_id","seq")
);

-- CreateTable
CREATE TABLE "inbox_item" (
    "instance_id" BIGINT NOT NULL,
    "task" INTEGER NOT NULL,
    "username" TEXT NOT NULL,
    "node" TEXT NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),

    CONSTRAINT "inbox_item_pkey" PRIMARY KEY ("instance_id","task","username")
);

-- CreateTable
CREATE TABLE "done_task" (
    "instance_id" BIGINT NOT NULL,
    "task" INTEGER NOT NULL,
    "username" TEXT NOT NULL,
    "node" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "done_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),

    CONSTRAINT "done_task_pkey" PRIMARY KEY ("instance_id","task","username")
);

-- CreateTable
CREATE TABLE "copy" (
    "instance_id" BIGINT NOT NULL,
    "username" TEXT NOT NULL,
    "copied_at" TIMESTAMPTZ(3) NOT NULL,
    "read_at" TIMESTAMPTZ(3),

    CONSTRAINT "copy_pkey" PRIMARY KEY ("instance_id","username")
);

-- CreateTable
CREATE TABLE "incident" (
    "instance_id" BIGINT NOT NULL,
    "number" INTEGER NOT NULL,
    "node" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "raised_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "incident_pkey" PRIMARY KEY ("instance_id","number")
);

-- CreateTable
CREATE TABLE "idempotency_record" (
    "id" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "reply" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "idempotency_record_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "request_text" (
    "instance_id" BIGINT NOT NULL,
    "words" tsvector NOT NULL,
    "circles" JSON,

    CONSTRAINT "request_text_pkey" PRIMARY KEY ("instance_id")
);

-- CreateTable
CREATE TABLE "notice" (
    "instance_id" BIGINT NOT NULL,
    "seq" INTEGER NOT NULL,
    "event" INTEGER NOT NULL,
    "username" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "unread" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "notice_pkey" PRIMARY KEY ("instance_id","seq","username")
);

-- CreateTable
CREATE TABLE "seen" (
    "instance_id" BIGINT NOT NULL,
    "username" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,

    CONSTRAINT "seen_pkey" PRIMARY KEY ("instance_id","username")
);

-- CreateTable
CREATE TABLE "request_draft" (
    "username" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "flow" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "saved_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "request_draft_pkey" PRIMARY KEY ("username","id")
);

-- CreateTable
CREATE TABLE "preference" (
    "username" TEXT NOT NULL,
    "locale" TEXT,
    "time_zone" TEXT,
    "not_in_app" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "not_by_mail" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "preference_pkey" PRIMARY KEY ("username")
);

-- CreateTable
CREATE TABLE "mail_server" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "host" TEXT NOT NULL,
    "port" INTEGER NOT NULL,
    "security" TEXT NOT NULL,
    "user" TEXT,
    "sealed_password" TEXT,
    "sender" TEXT NOT NULL,
    "site_url" TEXT NOT NULL,
    "locale" TEXT NOT NULL,
    "tried_at" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "mail_server_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "attachment_unsent_idx" ON "attachment"("uploader") WHERE (expires_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "attachment_use_instance_id_idx" ON "attachment_use"("instance_id");

-- CreateIndex
CREATE UNIQUE INDEX "process_define_name_version_key" ON "process_define"("name", "version");

-- CreateIndex
CREATE UNIQUE INDEX "api_key_key_hash_key" ON "api_key"("key_hash");

-- CreateIndex
CREATE INDEX "api_key_username_idx" ON "api_key"("username");

-- CreateIndex
CREATE INDEX "webhook_delivery_webhook_id_id_idx" ON "webhook_delivery"("webhook_id", "id");

-- CreateIndex
CREATE INDEX "webhook_delivery_webhook_id_state_idx" ON "webhook_delivery"("webhook_id", "state") WHERE (state <> 'delivered'::text);

-- CreateIndex
CREATE INDEX "webhook_delivery_instance_id_idx" ON "webhook_delivery"("instance_id");

-- CreateIndex
CREATE INDEX "webhook_delivery_tried_at_idx" ON "webhook_delivery"("tried_at");

-- CreateIndex
CREATE UNIQUE INDEX "webhook_delivery_webhook_id_event_id_key" ON "webhook_delivery"("webhook_id", "event_id");

-- CreateIndex
CREATE UNIQUE INDEX "job_key_key" ON "job"("key");

-- CreateIndex
CREATE INDEX "job_run_at_idx" ON "job"("run_at");

-- CreateIndex
CREATE INDEX "job_instance_id_idx" ON "job"("instance_id");

-- CreateIndex
CREATE INDEX "job_connection_idx" ON "job"("connection") WHERE (leased);

-- CreateIndex
CREATE INDEX "job_lane_id_idx" ON "job"("lane", "id") WHERE (lane IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "person_username_key" ON "person"("username");

-- CreateIndex
CREATE UNIQUE INDEX "person_handle_key" ON "person"("handle");

-- CreateIndex
CREATE UNIQUE INDEX "person_email_key" ON "person"("email");

-- CreateIndex
CREATE INDEX "stand_in_holder_idx" ON "stand_in"("holder");

-- CreateIndex
CREATE INDEX "stand_in_deputy_idx" ON "stand_in"("deputy");

-- CreateIndex
CREATE UNIQUE INDEX "session_token_key" ON "session"("token");

-- CreateIndex
CREATE INDEX "session_person_id_idx" ON "session"("person_id");

-- CreateIndex
CREATE INDEX "account_person_id_idx" ON "account"("person_id");

-- CreateIndex
CREATE UNIQUE INDEX "account_provider_id_account_id_key" ON "account"("provider_id", "account_id");

-- CreateIndex
CREATE UNIQUE INDEX "sign_in_link_username_key" ON "sign_in_link"("username");

-- CreateIndex
CREATE INDEX "password_tries_since_idx" ON "password_tries"("since");

-- CreateIndex
CREATE INDEX "audit_entry_subject_id_idx" ON "audit_entry"("subject", "id");

-- CreateIndex
CREATE INDEX "process_instance_period_idx" ON "process_instance"("created_at", "id", "define_id", "status", "ended_at", "due_at");

-- CreateIndex
CREATE INDEX "process_instance_filter_idx" ON "process_instance"("id", "define_id", "status", "created_at", "ended_at");

-- CreateIndex
CREATE INDEX "process_instance_starter_created_at_id_idx" ON "process_instance"("starter", "created_at", "id");

-- CreateIndex
CREATE INDEX "process_instance_define_id_created_at_id_idx" ON "process_instance"("define_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "process_instance_ended_at_idx" ON "process_instance"("ended_at") WHERE (ended_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "process_instance_due_at_idx" ON "process_instance"("due_at") WHERE (ended_at IS NULL AND due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "process_instance_business_key_idx" ON "process_instance"("business_key") WHERE (business_key IS NOT NULL);

-- CreateIndex
CREATE INDEX "process_instance_status_idx" ON "process_instance"("status") WHERE (status <> 'running'::text AND status <> 'completed'::text);

-- CreateIndex
CREATE INDEX "process_instance_open_idx" ON "process_instance"("id", "define_id") WHERE (ended_at IS NULL);

-- CreateIndex
CREATE INDEX "process_instance_has_queue_idx" ON "process_instance"("has_queue") WHERE (has_queue);

-- CreateIndex
CREATE INDEX "history_position_idx" ON "history"("position");

-- CreateIndex
CREATE INDEX "inbox_item_username_opened_at_idx" ON "inbox_item"("username", "opened_at");

-- CreateIndex
CREATE INDEX "inbox_item_due_at_idx" ON "inbox_item"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "done_task_username_done_at_instance_id_task_idx" ON "done_task"("username", "done_at", "instance_id", "task");

-- CreateIndex
CREATE INDEX "copy_username_copied_at_instance_id_idx" ON "copy"("username", "copied_at", "instance_id");

-- CreateIndex
CREATE INDEX "incident_raised_at_idx" ON "incident"("raised_at");

-- CreateIndex
CREATE INDEX "idempotency_record_created_at_idx" ON "idempotency_record" USING BRIN ("created_at");

-- CreateIndex
CREATE INDEX "request_text_words_idx" ON "request_text" USING GIN ("words");

-- CreateIndex
CREATE INDEX "notice_username_at_idx" ON "notice"("username", "at");

-- AddForeignKey
ALTER TABLE "attachment_use" ADD CONSTRAINT "attachment_use_attachment_id_fkey" FOREIGN KEY ("attachment_id") REFERENCES "attachment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attachment_use" ADD CONSTRAINT "attachment_use_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "design_snapshot" ADD CONSTRAINT "design_snapshot_design_id_fkey" FOREIGN KEY ("design_id") REFERENCES "process_design"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_delivery" ADD CONSTRAINT "webhook_delivery_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_delivery" ADD CONSTRAINT "webhook_delivery_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "job" ADD CONSTRAINT "job_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "call_attempt" ADD CONSTRAINT "call_attempt_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "call_report" ADD CONSTRAINT "call_report_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "person" ADD CONSTRAINT "person_manager_fkey" FOREIGN KEY ("manager") REFERENCES "person"("username") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "department" ADD CONSTRAINT "department_parent_fkey" FOREIGN KEY ("parent") REFERENCES "department"("name") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "stand_in" ADD CONSTRAINT "stand_in_holder_fkey" FOREIGN KEY ("holder") REFERENCES "person"("username") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "stand_in" ADD CONSTRAINT "stand_in_deputy_fkey" FOREIGN KEY ("deputy") REFERENCES "person"("username") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "session" ADD CONSTRAINT "session_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "account" ADD CONSTRAINT "account_person_id_fkey" FOREIGN KEY ("person_id") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sign_in_link" ADD CONSTRAINT "sign_in_link_username_fkey" FOREIGN KEY ("username") REFERENCES "person"("username") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "process_instance" ADD CONSTRAINT "process_instance_define_id_fkey" FOREIGN KEY ("define_id") REFERENCES "process_define"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "history" ADD CONSTRAINT "history_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "inbox_item" ADD CONSTRAINT "inbox_item_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "done_task" ADD CONSTRAINT "done_task_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "copy" ADD CONSTRAINT "copy_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incident" ADD CONSTRAINT "incident_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request_text" ADD CONSTRAINT "request_text_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "notice" ADD CONSTRAINT "notice_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "seen" ADD CONSTRAINT "seen_instance_id_fkey" FOREIGN KEY ("instance_id") REFERENCES "process_instance"("id") ON DELETE CASCADE ON UPDATE CASCADE;
