ALTER TABLE "request_text" RENAME COLUMN "circles" TO "words_by_group";
ALTER TABLE "webhook_delivery" RENAME COLUMN "parcel" TO "payload";
