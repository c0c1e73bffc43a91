CREATE TABLE saved_view (
  id bigint PRIMARY KEY DEFAULT next_id(),
  flow text NOT NULL,
  owner text NOT NULL,
  title text NOT NULL,
  settings json NOT NULL,
  shared_with json,
  chart boolean NOT NULL DEFAULT false
);
CREATE INDEX saved_view_flow_idx ON saved_view (flow);
CREATE INDEX saved_view_owner_idx ON saved_view (owner);

ALTER TABLE request_text
  ADD COLUMN flow text,
  ADD COLUMN define_id bigint,
  ADD COLUMN created_at timestamptz(3),
  ADD COLUMN form_values jsonb,
  ADD COLUMN large_values jsonb;

-- The index takes this setting from the column. A compressed entry would have to be unpacked for every value read.
ALTER TABLE request_text ALTER COLUMN form_values SET STORAGE EXTERNAL;

-- Building the index of words again is much quicker than keeping it up to date through the update below.
DROP INDEX request_text_words_idx;

-- jsonb cannot hold a NUL or half of a surrogate pair. Escaped backslashes are respelled first, so that they are not
-- mistaken for the start of one.
UPDATE request_text t SET
  flow = r.name, define_id = r.define_id, created_at = r.created_at,
  form_values = CASE WHEN pg_column_size(r.form) <= 1800 THEN r.form END,
  large_values = CASE WHEN pg_column_size(r.form) > 1800 THEN r.form END
FROM (
  SELECT p.id, d.name, p.define_id, p.created_at,
    (regexp_replace(replace(p.state::text, '\\', '\u005c'), '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json -> 'form')::jsonb AS form
  FROM process_instance p JOIN process_define d ON d.id = p.define_id OFFSET 0
) r
WHERE r.id = t.instance_id;

ALTER TABLE request_text
  ALTER COLUMN flow SET NOT NULL,
  ALTER COLUMN define_id SET NOT NULL,
  ALTER COLUMN created_at SET NOT NULL;

CREATE INDEX request_text_words_idx ON request_text USING gin (words) WITH (gin_pending_list_limit = 256);
CREATE INDEX request_text_view_idx ON request_text (flow, created_at, instance_id, define_id, form_values);
ANALYZE request_text;
