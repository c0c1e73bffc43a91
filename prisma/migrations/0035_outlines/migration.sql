ALTER TABLE process_instance ADD COLUMN outline JSON;
ALTER TABLE history ADD COLUMN outline JSON;

-- Outlines of the large rows that exist already, as server/db/store/outline.ts makes them.
CREATE FUNCTION pg_temp.emptied(records jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT coalesce(jsonb_agg((
    SELECT jsonb_object_agg(key, CASE
      WHEN key IN ('form', 'input', 'output', 'body') THEN '{}'
      WHEN key = 'changes' THEN (SELECT jsonb_object_agg(field, '{}'::jsonb) FROM jsonb_object_keys(value) field)
      ELSE value END)
    FROM jsonb_each(record)) ORDER BY place), '[]')
  FROM jsonb_array_elements(records) WITH ORDINALITY AS r (record, place)
$$;

CREATE FUNCTION pg_temp.outlined(state jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT state || jsonb_build_object(
    'form', (
      SELECT coalesce(jsonb_object_agg(key, CASE
        WHEN jsonb_typeof(value) = 'string' AND length(value #>> '{}') > 500 THEN to_jsonb(left(value #>> '{}', 500) || '…')
        ELSE value END), '{}')
      FROM jsonb_each(state -> 'form') WHERE jsonb_typeof(value) = 'string' OR length(value::text) <= 4000),
    'steps', '{}'::jsonb,
    'hints', '{}'::jsonb,
    'calls', pg_temp.emptied(state -> 'calls'),
    'trail', pg_temp.emptied(state -> 'trail'),
    'kept', pg_temp.emptied(state -> 'kept'))
$$;

-- jsonb cannot hold a NUL or half of a surrogate pair. A row with either is read whole instead.
UPDATE process_instance SET outline = pg_temp.outlined(state::jsonb)::json
WHERE length(state::text) > 16000 AND state::text !~* '\\u(0000|d[89a-f])';

UPDATE history SET outline = pg_temp.emptied(events::jsonb)::json
WHERE length(events::text) > 16000 AND events::text !~* '\\u(0000|d[89a-f])';

DROP FUNCTION pg_temp.outlined, pg_temp.emptied;
