ALTER TABLE connection
  ADD COLUMN allowed JSONB,
  ADD COLUMN exchange TEXT,
  ADD COLUMN expects_replies BOOLEAN NOT NULL DEFAULT true,
  ADD COLUMN reply_queue TEXT;
