ALTER TABLE job ADD COLUMN extension TEXT, ADD COLUMN weight INTEGER NOT NULL DEFAULT 1;

UPDATE job SET weight = 1 + length(payload::text) / 128000 WHERE length(payload::text) >= 128000;

UPDATE job SET extension = CASE kind
  WHEN 'call' THEN 'executor ' || (payload -> 'target' ->> 'executor')
  ELSE 'listener ' || (payload ->> 'name') END
WHERE kind IN ('call', 'listener') AND connection IS NULL AND payload::text !~* '\\u(0000|d[89a-f])';
