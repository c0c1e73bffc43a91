-- AlterTable
ALTER TABLE "request_draft" ADD COLUMN     "edits_to" BIGINT,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "submitted_as" BIGINT;
