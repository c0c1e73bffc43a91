CREATE TABLE feed_era (
  shift bigint NOT NULL,
  tag text NOT NULL,
  CONSTRAINT feed_era_pkey PRIMARY KEY (shift)
);
-- The events so far, and the cursors that name no era.
INSERT INTO feed_era VALUES (0, '0');

-- Unlogged, so that it is empty after a crash and on a promoted replica. The server's start and the table's own file
-- tell a row that came with a copy of the data folder, or with a dump.
DROP TABLE feed_clock;
CREATE UNLOGGED TABLE feed_clock (
  server_started_at timestamptz(6) NOT NULL,
  file text NOT NULL,
  shift bigint NOT NULL,
  CONSTRAINT feed_clock_pkey PRIMARY KEY (server_started_at)
);
CREATE VIEW current_feed_era AS
  SELECT shift FROM feed_clock
  WHERE server_started_at = pg_postmaster_start_time() AND file = pg_relation_filepath('feed_clock');

-- Gives the shift of the current era, and first begins one if there is none.
CREATE FUNCTION begin_feed_era() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  LOCK TABLE feed_era IN EXCLUSIVE MODE;
  IF NOT EXISTS (SELECT FROM current_feed_era) THEN
    INSERT INTO feed_era
      SELECT greatest(max(shift), (SELECT max(position) FROM history)) + 1, left(gen_random_uuid()::text, 8) FROM feed_era;
    DELETE FROM feed_clock;
    INSERT INTO feed_clock SELECT pg_postmaster_start_time(), pg_relation_filepath('feed_clock'), max(shift) FROM feed_era;
  END IF;
  RETURN (SELECT shift FROM current_feed_era);
END $$;
